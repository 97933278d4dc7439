//! A Lua that reaches nothing outside itself, and has only so much memory and time.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use mlua::{Function, HookTriggers, Lua, LuaOptions, LuaString, StdLib, Table, VmState};

use super::pattern::{self, Kind};
use crate::playtest::console::Console;
use crate::playtest::{Line, Tone};

const MOST_BYTES: usize = 32 << 20;
/// For each call into a script.
const MOST_INSTRUCTIONS: usize = 5_000_000;
const HOOK_INTERVAL: u32 = 1000;
/// What a line in the console costs, beside an instruction for each of its bytes.
const PRINT_COST: usize = 500;

/// Of the steps that Lua's own functions take, in a search or along a table.
const STEPS_PER_INSTRUCTION: usize = 20;

const TOO_LONG: &str = "it ran 5,000,000 instructions without returning, so it was stopped";
const TOO_LARGE: &str = "it needs more than 32 MiB of memory, so it was stopped";

/// Lets another thread see that a script is stuck, and call the run off.
#[derive(Default)]
pub(in crate::playtest) struct Pulse {
    entered: Mutex<Option<(Instant, String)>>,
    is_cancelled: AtomicBool,
}

pub(super) struct Sandbox {
    pub(super) lua: Lua,
    pub(super) budget: Rc<Budget>,
    /// Turns a function that returns `false, message` into one that raises it where it was called.
    pub(super) raising: Function,
    /// Prints values, with the contents of tables.
    pub(super) show: Function,
}

pub(super) struct Budget {
    left: Cell<usize>,
    /// Once this is set, every `pcall` passes the error on.
    exceeded: Cell<Option<&'static str>>,
    pulse: Arc<Pulse>,
}

impl Pulse {
    pub(in crate::playtest) fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// The script that has been running for this long.
    pub(in crate::playtest) fn stuck_for(&self, time: Duration) -> Option<String> {
        self.entered
            .lock()
            .ok()?
            .as_ref()
            .filter(|(since, _)| since.elapsed() > time)
            .map(|(_, script)| script.clone())
    }

    fn enter(&self, script: Option<&str>) {
        if let Ok(mut entered) = self.entered.lock() {
            *entered = script.map(|script| (Instant::now(), script.to_owned()));
        }
    }
}

impl Budget {
    pub(super) fn spend(&self, instructions: usize) -> mlua::Result<()> {
        match self
            .left
            .get()
            .checked_sub(instructions)
            .filter(|_| !self.pulse.is_cancelled.load(Ordering::Relaxed))
        {
            Some(left) => self.left.set(left),
            None => self.exceeded.set(self.exceeded.get().or(Some(TOO_LONG))),
        }
        self.exceeded.get().map_or(Ok(()), |cause| Err(mlua::Error::runtime(cause)))
    }
}

impl Sandbox {
    pub(super) fn new(console: Console, pulse: Arc<Pulse>) -> mlua::Result<Self> {
        let libraries =
            StdLib::MATH | StdLib::STRING | StdLib::TABLE | StdLib::UTF8 | StdLib::COROUTINE;
        let lua = Lua::new_with(libraries, LuaOptions::default())?;
        lua.set_memory_limit(MOST_BYTES)?;
        let budget =
            Rc::new(Budget { left: MOST_INSTRUCTIONS.into(), exceeded: None.into(), pulse });
        let [for_hook, for_print, for_check, for_steps, for_search] =
            [(); 5].map(|()| Rc::clone(&budget));
        let triggers = HookTriggers::new().every_nth_instruction(HOOK_INTERVAL);
        lua.set_global_hook(triggers, move |_, _| {
            for_hook.spend(HOOK_INTERVAL as usize).map(|()| VmState::Continue)
        })?;
        let write = lua.create_function(move |_, text: LuaString| {
            for_print.spend(PRINT_COST + text.as_bytes().len())?;
            console.push(Line::new(Tone::Print, text.to_string_lossy()));
            Ok(())
        })?;
        let check = lua.create_function(move |_, is_out_of_memory: bool| {
            for_check
                .exceeded
                .set(for_check.exceeded.get().or(is_out_of_memory.then_some(TOO_LARGE)));
            for_check.spend(0)
        })?;
        let spend = lua.create_function(move |_, steps: f64| {
            for_steps.spend(steps as usize / STEPS_PER_INSTRUCTION)
        })?;
        let search = lua.create_function(
            move |_, (text, pattern, kind, start): (LuaString, LuaString, usize, f64)| {
                let text = text.as_bytes();
                // It counts from 1, or back from the end.
                let skipped = if start < 0.0 { text.len() as f64 + start } else { start - 1.0 };
                let text = text.get(skipped as usize..).unwrap_or_default();
                let (kind, limit) = (
                    [Kind::Plain, Kind::First, Kind::Every][kind % 3],
                    (for_search.left.get() + 1) * STEPS_PER_INSTRUCTION,
                );
                for_search.spend(
                    pattern::steps(text, &pattern.as_bytes(), kind, limit) / STEPS_PER_INSTRUCTION,
                )
            },
        )?;
        let tools: Table = lua
            .load(include_str!("prelude.lua"))
            .set_name("=haymaker")
            .call((write, check, spend, search))?;
        Ok(Self { raising: tools.get("raising")?, show: tools.get("show")?, lua, budget })
    }

    pub(super) fn within_budget(
        &self,
        script: &str,
        work: impl FnOnce(&Lua) -> mlua::Result<()>,
    ) -> mlua::Result<()> {
        self.budget.left.set(MOST_INSTRUCTIONS);
        self.budget.exceeded.set(None);
        self.budget.pulse.enter(Some(script));
        let result = work(&self.lua);
        self.budget.pulse.enter(None);
        if result.as_ref().is_err_and(|error| matches!(error, mlua::Error::MemoryError(_))) {
            self.budget.exceeded.set(Some(TOO_LARGE));
        }
        result
    }

    /// The cap that ended the last call, if one did.
    pub(super) fn exceeded(&self) -> Option<&'static str> {
        self.budget.exceeded.get()
    }
}
