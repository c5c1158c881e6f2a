-- It looks like a tail call, and is not: the brackets cut the results down to one, and that is
-- work after the call.
local function sum(n, total)
  if n == 0 then return total end
  return (sum(n - 1, total + n))
end

print(sum(tonumber(arg[1]), 0))
