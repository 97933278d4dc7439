function init()
  print(gameObject.id .. " has " .. #gameObject.getAnimationNames() .. " clips")
end

---@param deltaTime number
function update(deltaTime)
  if input.pressed.primaryFire then
    print("Fire!")
  end
end
