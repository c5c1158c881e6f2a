# Each step returns its tail call as a closure, and one loop makes it.
def sum(n, total)
  return total if n == 0

  -> { sum(n - 1, total + n) }
end

def trampoline(step)
  step = step.call while step.is_a?(Proc)
  step
end

puts trampoline(sum(Integer(ARGV[0]), 0))
