-- The open pack under its own rules. F attacks, G uses the item, E inspects it, and Q takes the next.

local ITEMS = { "iron_sword", "iron_axe", "bow", "iron_pickaxe", "apple", "air" }
local slot = 1
local was_using = false

---@param less boolean
---@param more boolean
---@return number
local function axis(less, more)
  return (more and 1 or 0) - (less and 1 or 0)
end

---@param action string
local function perform(action)
  local clip = gameObject.perform(action)
  if clip then
    print(action .. ": " .. clip)
  end
end

function init()
  gameObject.setItem(ITEMS[slot])
  perform("hand_in")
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
    perform(gameObject.getVelocity().y < -1 and "critical" or "attack")
  elseif input.pressed.secondaryFire then
    perform("use")
  elseif was_using and not input.secondaryFire then
    perform("release")
  elseif input.pressed.interact then
    perform("inspect")
  elseif input.pressed.drop then
    slot = slot % #ITEMS + 1
    gameObject.setItem(ITEMS[slot])
    perform("hand_in")
  end
  was_using = input.secondaryFire
end
