-- The script moves the character, and automatic locomotion picks the clip.

local SPEEDS = { crouch = 0.9, walk = 1.5, run = 5 }

local is_waving = false

---@param less boolean
---@param more boolean
---@return number
local function axis(less, more)
  return (more and 1 or 0) - (less and 1 or 0)
end

function init()
  gameObject.enableAutoAnimation({})
end

function update()
  local right = axis(input.moveLeft, input.moveRight)
  local forward = axis(input.moveBackward, input.moveForward)
  local is_running = input.sprint and forward > 0 and right == 0
  local speed = input.crouch and SPEEDS.crouch or is_running and SPEEDS.run or SPEEDS.walk
  local scale = speed / math.max(1, math.sqrt(right ^ 2 + forward ^ 2))

  gameObject.turn(-input.lookX)
  gameObject.move(right * scale, forward * scale)
  gameObject.setCrouching(input.crouch)
  if input.pressed.jump then
    gameObject.jump()
  end
  gameObject.updateAutoAnimation()

  if input.pressed.interact then
    is_waving = gameObject.playAnimation("wave", false)
  end
end

function onAnimationFinished()
  -- A clip that is played by hand lasts until the state changes, so start the machine anew.
  if is_waving then
    is_waving = false
    gameObject.enableAutoAnimation({})
  end
end
