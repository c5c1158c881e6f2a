# The handler covers only the step, so the call is a tail call again.
def try_step(n, total)
  total + n
rescue ZeroDivisionError
  total
end

def sum(n, total)
  return total if n == 0

  sum(n - 1, try_step(n, total))
end

puts sum(Integer(ARGV[0]), 0)
