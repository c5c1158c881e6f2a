-- A handler around the tail call must outlive it, so it is no longer a tail call. Each pcall is
-- also a call in C, and Lua allows few of those.
local function sum(n, total)
  if n == 0 then return total end
  local ok, result = pcall(sum, n - 1, total + n)
  if ok then return result end
  if result ~= "bad step" then error(result, 0) end
  return sum(n - 1, total)
end

print(sum(tonumber(arg[1]), 0))
