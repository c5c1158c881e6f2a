-- A tail call. Lua promises to reuse the frame.
local function sum(n, total)
  if n == 0 then return total end
  return sum(n - 1, total + n)
end

print(sum(tonumber(arg[1]), 0))
