-- The open pack's clips, as the player sees them. F plays the next attack, and G steps through all clips.

---@type string[]
local attacks = {}
---@type string?
local idle = nil
local attack_count, step_count = 0, 0

---@param less boolean
---@param more boolean
---@return number
local function axis(less, more)
  return (more and 1 or 0) - (less and 1 or 0)
end

local function rest()
  if idle then
    gameObject.playAnimation(idle, true, 0.3)
  else
    gameObject.stopAnimation(nil, 0.3)
  end
end

---@param names string[]
---@param count integer
local function play(names, count)
  if #names > 0 then
    local name = names[count % #names + 1]
    print(name)
    gameObject.playAnimation(name, false, 0.1)
  end
end

function init()
  for _, name in ipairs(gameObject.getAnimationNames()) do
    if name:find("idle") then
      idle = idle or name
    elseif name:find("attack") or name:find("slash") or name:find("swing") then
      attacks[#attacks + 1] = name
    end
  end
  gameObject.stopAnimation()
  rest()
end

function update()
  local speed = input.sprint and 5.6 or 4.3
  gameObject.turn(-input.lookX)
  gameObject.move(axis(input.moveLeft, input.moveRight) * speed, axis(input.moveBackward, input.moveForward) * speed)
  gameObject.setCrouching(input.crouch)
  if input.pressed.jump then
    gameObject.jump()
  end

  if input.pressed.primaryFire then
    play(attacks, attack_count)
    attack_count = attack_count + 1
  elseif input.pressed.secondaryFire then
    play(gameObject.getAnimationNames(), step_count)
    step_count = step_count + 1
  end
end

function onAnimationFinished()
  rest()
end
