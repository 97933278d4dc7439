//! One object's Lua script.

mod animation;
mod arguments;
mod bones;
mod handles;
mod movement;
mod pattern;
mod rules;
mod sandbox;

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use mlua::chunk::ChunkMode;
use mlua::{Function, IntoLuaMulti, Lua, MultiValue, Table};

use super::console::Console;
use super::world::World;
use super::{FRAME_SECONDS, Input, Line, Tone};
use handles::Handles;
pub(super) use sandbox::Pulse;
use sandbox::Sandbox;

/// What Lua calls the script in its messages. The file's own name might be cut short there.
const CHUNK: &str = "script";

pub(super) struct Script {
    name: String,
    sandbox: Sandbox,
    handles: Rc<Handles>,
    input: [Table; 2],
    console: Console,
    /// After an error it is called no more, so that the error is told once.
    is_halted: Cell<bool>,
}

impl Script {
    /// Runs its text, and then its `init`.
    pub(super) fn start(
        name: &str,
        text: &str,
        (world, index): (&Rc<RefCell<World>>, usize),
        console: &Console,
        pulse: &Arc<Pulse>,
    ) -> mlua::Result<Self> {
        let sandbox = Sandbox::new(console.clone(), Arc::clone(pulse))?;
        let (lua, handles) = (&sandbox.lua, Handles::new(Rc::clone(world), &sandbox));
        let input = [lua.create_table()?, lua.create_table()?];
        input[0].set("pressed", &input[1])?;
        lua.globals().set("input", &input[0])?;
        lua.globals().set("gameObject", handles.of(lua, index)?)?;
        let script = Self {
            name: name.to_owned(),
            sandbox,
            handles,
            input,
            console: console.clone(),
            is_halted: Cell::new(false),
        };
        script.guarded(|lua| {
            script.set_input(Input::default(), Input::default())?;
            lua.load(text).set_name(format!("={CHUNK}")).set_mode(ChunkMode::Text).exec()?;
            call(lua, "init", ())
        });
        Ok(script)
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }

    fn set_input(&self, now: Input, before: Input) -> mlua::Result<()> {
        let [held, pressed] = &self.input;
        for &button in Input::BUTTONS {
            held.raw_set(button, now.is_held(button))?;
            pressed.raw_set(button, now.is_held(button) && !before.is_held(button))?;
        }
        held.raw_set("lookX", now.look.x)?;
        held.raw_set("lookY", now.look.y)
    }

    pub(super) fn update(&self, input: Input, before: Input) {
        self.guarded(|lua| {
            self.set_input(input, before).and_then(|()| call(lua, "update", FRAME_SECONDS))
        });
    }

    pub(super) fn finished(&self, clip: &str) {
        self.guarded(|lua| call(lua, "onAnimationFinished", clip));
    }

    pub(super) fn entered(&self, other: usize) {
        self.guarded(|lua| call(lua, "onTriggerEnter", self.handles.of(lua, other)?));
    }

    /// Prints the value of an expression, or runs statements. An error halts nothing.
    pub(super) fn evaluate(&self, code: &str) {
        let result = self.sandbox.within_budget(&self.name, |lua| {
            let compile = |code: &str| {
                lua.load(code).set_name("=console").set_mode(ChunkMode::Text).into_function()
            };
            let values: MultiValue =
                compile(&format!("return {code}")).or_else(|_| compile(code))?.call(())?;
            if values.is_empty() { Ok(()) } else { self.sandbox.show.call(values) }
        });
        result.err().into_iter().for_each(|error| self.tell(&error));
    }

    fn guarded(&self, work: impl FnOnce(&Lua) -> mlua::Result<()>) {
        if !self.is_halted.get()
            && let Err(error) = self.sandbox.within_budget(&self.name, work)
        {
            self.is_halted.set(true);
            self.tell(&error);
        }
    }

    fn tell(&self, error: &mlua::Error) {
        let whole = error.to_string();
        let line = whole
            .split(&format!("{CHUNK}:"))
            .skip(1)
            .find_map(|rest| rest.split_once(':')?.0.parse().ok());
        let text = self.sandbox.exceeded().map_or_else(|| cause(error), str::to_owned);
        let prefix = line.map_or("console:1: ".to_owned(), |line| format!("{CHUNK}:{line}: "));
        // A function that the prelude wraps blames the prelude.
        let unwrapped = text.strip_prefix("haymaker:").and_then(|it| Some(it.split_once(": ")?.1));
        let text = text.strip_prefix(&prefix).or(unwrapped).unwrap_or(&text).to_owned();
        let is_in_the_file = line.is_some() || self.is_halted.get();
        self.console.push(Line {
            tone: Tone::Error,
            text,
            place: is_in_the_file.then(|| (self.name.clone(), line)),
        });
    }
}

/// Calls a global function, if the script has defined it.
fn call(lua: &Lua, name: &str, arguments: impl IntoLuaMulti) -> mlua::Result<()> {
    let function: Option<Function> = lua
        .globals()
        .raw_get(name)
        .map_err(|_| mlua::Error::runtime(format!("`{name}` has to be a function")))?;
    function.map_or(Ok(()), |function| function.call(arguments))
}

fn cause(error: &mlua::Error) -> String {
    match error {
        mlua::Error::CallbackError { cause: inner, .. } => cause(inner),
        mlua::Error::SyntaxError { message, .. } | mlua::Error::RuntimeError(message) => message
            .split("\nstack traceback:")
            .next()
            .unwrap_or_default()
            .chars()
            .take(2000)
            .collect(),
        other => other.to_string(),
    }
}
