---@meta
-- The Playtest API. Haymaker's script editor takes its help from here, and lua-language-server can too.

---@alias Vector {x: number, y: number, z: number}
---@alias Quaternion {x: number, y: number, z: number, w: number}
---@alias Offset {position?: Vector, rotation?: Quaternion, euler?: Vector}

---@class Diagnosis
---@field clip string
---@field trackCount integer
---@field boundTrackCount integer
---@field missingBones string[]
---@field status "ok"|"partial"|"incompatible"
---@field positionScale? number
---@field advice? string

---@class Buttons
---@field moveForward boolean # W, or the up arrow
---@field moveBackward boolean # S, or the down arrow
---@field moveLeft boolean # A
---@field moveRight boolean # D
---@field jump boolean # Space
---@field sprint boolean # Shift
---@field crouch boolean # C
---@field primaryFire boolean # F, or the left button
---@field secondaryFire boolean # G, or the right button
---@field interact boolean # E
---@field drop boolean # Q

---@class Input: Buttons
---@field lookX number # Radians that the mouse or the arrows turned right in this frame
---@field lookY number # Radians that the mouse turned up in this frame
---@field pressed Buttons # The buttons that went down in this frame

---@type Input
input = input

---@class GameObject
---@field id string
gameObject = {}

--- Gives the arms an item, or with nil or "air" an empty hand
---@param id string?
---@param hand? "main"|"off"
function gameObject.setItem(id, hand) end

--- Plays what the packs' rules say for an action's type, or for "critical", "use" or "release". Returns the clip's name
---@param action string
---@param hand? "main"|"off"
---@return string?
function gameObject.perform(action, hand) end

--- Every clip's name, with the external ones that have not loaded
---@return string[]
function gameObject.getAnimationNames() end

--- Begins to load some clips, or all. True if they had loaded already
---@param names? string|string[]
---@return boolean
function gameObject.preloadAnimations(names) end

--- Whether a clip has loaded
---@param name string
---@return boolean
function gameObject.isAnimationReady(name) end

--- Whether every clip has loaded
---@return boolean
function gameObject.areAnimationsLoaded() end

--- A clip's length in seconds, or nil until it has loaded
---@param name string
---@return number?
function gameObject.getAnimationDuration(name) end

--- How each clip that has loaded fits the model
---@return Diagnosis[]
function gameObject.getAnimationDiagnostics() end

--- Fades to a clip. By default it loops and fades for 0.2 s. True if it started now
---@param name string
---@param loop? boolean
---@param blendTime? number
---@return boolean
function gameObject.playAnimation(name, loop, blendTime) end

--- Stops a clip, or all, by default at once
---@param name? string
---@param fadeOutTime? number
function gameObject.stopAnimation(name, fadeOutTime) end

--- Whether a clip plays, or any
---@param name? string
---@return boolean
function gameObject.isAnimationPlaying(name) end

--- The speed of a clip, or of the whole mixer. 0 pauses, and less plays backwards
---@param speed number
---@param name? string
function gameObject.setAnimationSpeed(speed, name) end

--- Moves the playhead of a clip that plays, and poses the model at once
---@param name string
---@param time number
---@return boolean
function gameObject.seekAnimation(name, time) end

--- The playhead of a clip, or of the strongest. Nil if it does not play
---@param name? string
---@return number?
function gameObject.getAnimationTime(name) end

--- Turns automatic locomotion on, with clips and thresholds of your own if you like
---@param config? table<string, string|number>
function gameObject.enableAutoAnimation(config) end

--- One step of automatic locomotion. Call it each frame, after moving
function gameObject.updateAutoAnimation() end

--- Turns automatic locomotion off. The clip plays on
function gameObject.disableAutoAnimation() end

--- The state of automatic locomotion, or nil while it is off
---@return string?
function gameObject.getAnimationState() end

--- The model's bones
---@return string[]
function gameObject.getBoneNames() end

--- Where a bone is now. Case, separators and mixamorig do not matter
---@param name string
---@return Vector?
function gameObject.getBoneWorldPosition(name) end

--- How a bone is turned now
---@param name string
---@return Quaternion?
function gameObject.getBoneWorldRotation(name) end

--- Holds an object on a bone, with an offset in metres
---@param object GameObject|string
---@param boneName string
---@param offset? Offset
---@return boolean
function gameObject.attachToBone(object, boneName, offset) end

--- Lets go of an object, or of all. A dynamic one flies on
---@param object? GameObject|string
---@return boolean
function gameObject.detachFromBone(object) end

--- What it holds
---@return {objectId: string, bone: string}[]
function gameObject.getBoneAttachments() end

--- One of the object's variables. An object comes as a handle with these same functions
---@param name string
---@return any
function gameObject.getVar(name) end

--- Walks a character in this frame, in metres a second as it faces
---@param right number
---@param forward number
function gameObject.move(right, forward) end

--- Turns a character to its left
---@param radians number
function gameObject.turn(radians) end

--- Faces a character this far to the left of +Z
---@param radians number
function gameObject.setHeading(radians) end

--- How far to the left of +Z a character faces, in radians
---@return number
function gameObject.getHeading() end

--- Leaves the ground, by default at 4.8 m/s. False in the air
---@param speed? number
---@return boolean
function gameObject.jump(speed) end

--- Crouches a character, or stands it up
---@param isCrouching boolean
function gameObject.setCrouching(isCrouching) end

--- Whether a character crouches
---@return boolean
function gameObject.isCrouching() end

--- Whether a character stands on something
---@return boolean
function gameObject.isGrounded() end

--- Where the object is. A character's position is at its feet
---@return Vector
function gameObject.getPosition() end

--- Puts the object somewhere, at once
---@param position Vector
function gameObject.setPosition(position) end

--- How the object is turned
---@return Quaternion
function gameObject.getRotation() end

--- In metres a second
---@return Vector
function gameObject.getVelocity() end

--- Sets a character's or a dynamic body's velocity. False for anything else
---@param velocity Vector
---@return boolean
function gameObject.setVelocity(velocity) end
