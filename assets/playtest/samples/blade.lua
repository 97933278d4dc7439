-- A trigger volume around the sword's blade.

---@param other GameObject
function onTriggerEnter(other)
  print("The blade hit " .. other.id)
end
