-- F swings the sword, G throws it, and E calls it back.

local GRIP = { position = { x = 0, y = -0.02, z = 0.04 } }
-- How far through the swing the hand is fastest.
local RELEASE = 0.36

---@type GameObject
local sword
---@type "swing"|"throw"|nil
local action = nil

---@param less boolean
---@param more boolean
---@return number
local function axis(less, more)
  return (more and 1 or 0) - (less and 1 or 0)
end

function init()
  sword = gameObject.getVar("sword")
  gameObject.attachToBone(sword, "RightHand", GRIP)
  gameObject.enableAutoAnimation({})
end

local function walk()
  local speed = input.sprint and 5 or 1.5
  gameObject.move(axis(input.moveLeft, input.moveRight) * 1.5, axis(input.moveBackward, input.moveForward) * speed)
  if input.pressed.jump then
    gameObject.jump()
  end
  gameObject.updateAutoAnimation()
end

function update()
  gameObject.turn(-input.lookX)
  if action == "throw" then
    local progress = (gameObject.getAnimationTime("attack") or 0) / gameObject.getAnimationDuration("attack")
    if progress >= RELEASE and gameObject.detachFromBone(sword) then
      print("Thrown. E calls it back")
    end
  elseif action == nil then
    walk()
    action = input.pressed.primaryFire and "swing" or input.pressed.secondaryFire and "throw" or nil
    if action then
      gameObject.playAnimation("attack", false, 0.08)
    end
  end
  if input.pressed.interact then
    gameObject.attachToBone(sword, "RightHand", GRIP)
  end
end

---@param name string
function onAnimationFinished(name)
  if name == "attack" then
    action = nil
    gameObject.enableAutoAnimation({})
  end
end
