-- The definition as it is written, with work left after the call. Lua keeps its frames on the
-- heap, up to a limit of its own.
local function sum(n)
  if n == 0 then return 0 end
  return sum(n - 1) + n
end

print(sum(tonumber(arg[1])))
