# The definition as it is written, with work left after the call.
def sum(n)
  n == 0 ? 0 : sum(n - 1) + n
end

puts sum(Integer(ARGV[0]))
