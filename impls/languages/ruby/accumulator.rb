# A tail call. Ruby reuses the frame only if its tailcall_optimization option is on.
def sum(n, total)
  return total if n == 0

  sum(n - 1, total + n)
end

puts sum(Integer(ARGV[0]), 0)
