-- The handler covers only the step, so the call is a tail call again.
local function try_step(n, total)
  local ok, result = pcall(function() return total + n end)
  return ok and result or total
end

local function sum(n, total)
  if n == 0 then return total end
  return sum(n - 1, try_step(n, total))
end

print(sum(tonumber(arg[1]), 0))
