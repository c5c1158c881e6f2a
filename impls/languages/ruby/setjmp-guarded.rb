# A handler around the tail call must outlive it, so it is no longer a tail call.
def sum(n, total)
  return total if n == 0

  sum(n - 1, total + n)
rescue ZeroDivisionError
  sum(n - 1, total)
end

puts sum(Integer(ARGV[0]), 0)
