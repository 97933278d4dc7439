//! The tables through which a script reaches objects. `gameObject` is that of its own.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::{Rc, Weak};

use mlua::{Function, IntoLua as _, Lua, MultiValue, Table};
use serde_json::Value;

use super::arguments::Argument;
use super::sandbox::{Budget, Sandbox};
use super::{animation, bones, movement, rules};
use crate::playtest::Variable;
use crate::playtest::world::{Actor, World};

/// In instructions.
const CALL_COST: usize = 100;

/// An error is told with the function's name.
pub(super) type Answer = Result<Value, String>;
pub(super) type Functions = &'static [(&'static str, fn(&mut Call<'_>) -> Answer)];

pub(super) struct Call<'a> {
    pub(super) world: &'a mut World,
    /// The object that it is called on.
    pub(super) index: usize,
    values: &'a MultiValue,
}

pub(super) struct Handles {
    world: Rc<RefCell<World>>,
    budget: Rc<Budget>,
    raising: Function,
    /// One for each object, so that they can be compared.
    made: RefCell<HashMap<usize, Table>>,
}

impl Call<'_> {
    pub(super) fn actor(&mut self) -> &mut Actor {
        &mut self.world.actors[self.index]
    }

    /// They count from 1.
    pub(super) fn argument(&self, number: usize) -> Argument {
        Argument::nth(self.values, number)
    }
}

fn to_lua(lua: &Lua, value: &Value) -> mlua::Result<mlua::Value> {
    match value {
        Value::Null => Ok(mlua::Nil),
        Value::Bool(flag) => flag.into_lua(lua),
        Value::Number(number) => number
            .as_i64()
            .map_or_else(|| number.as_f64().into_lua(lua), |whole| whole.into_lua(lua)),
        Value::String(text) => text.as_str().into_lua(lua),
        Value::Array(items) => items
            .iter()
            .map(|item| to_lua(lua, item))
            .collect::<mlua::Result<Vec<_>>>()?
            .into_lua(lua),
        Value::Object(members) => {
            let table = lua.create_table()?;
            members.iter().try_for_each(|(name, member)| {
                table.raw_set(name.as_str(), to_lua(lua, member)?)
            })?;
            table.into_lua(lua)
        }
    }
}

impl Handles {
    pub(super) fn new(world: Rc<RefCell<World>>, sandbox: &Sandbox) -> Rc<Self> {
        Rc::new(Self {
            world,
            budget: Rc::clone(&sandbox.budget),
            raising: sandbox.raising.clone(),
            made: RefCell::default(),
        })
    }

    pub(super) fn of(self: &Rc<Self>, lua: &Lua, index: usize) -> mlua::Result<Table> {
        if let Some(made) = self.made.borrow().get(&index) {
            return Ok(made.clone());
        }
        let (handle, id) = (lua.create_table()?, self.world.borrow().actors[index].id.clone());
        for &(name, function) in
            [animation::FUNCTIONS, bones::FUNCTIONS, movement::FUNCTIONS, rules::FUNCTIONS]
                .into_iter()
                .flatten()
        {
            self.define(lua, &handle, name, move |handles, lua, values| {
                let answer =
                    function(&mut Call { world: &mut handles.world.borrow_mut(), index, values });
                answer.map(|value| to_lua(lua, &value))
            })?;
        }
        self.define(lua, &handle, "getVar", move |handles, lua, values| {
            Argument::nth(values, 1).text().map(|name| handles.variable(lua, index, &name))
        })?;
        handle.raw_set("id", id.as_str())?;
        handle.set_metatable(Some(lua.create_table_from([(
            "__tostring",
            lua.create_function(move |_, ()| Ok(id.clone()))?,
        )])?))?;
        self.made.borrow_mut().insert(index, handle.clone());
        Ok(handle)
    }

    fn define(
        self: &Rc<Self>,
        lua: &Lua,
        handle: &Table,
        name: &'static str,
        body: impl Fn(&Rc<Self>, &Lua, &MultiValue) -> Result<mlua::Result<mlua::Value>, String>
        + 'static,
    ) -> mlua::Result<()> {
        let handles = Rc::downgrade(self);
        let function = lua.create_function(move |lua, values: MultiValue| {
            let handles = Weak::upgrade(&handles).ok_or(mlua::Error::CallbackDestructed)?;
            handles.budget.spend(CALL_COST)?;
            match body(&handles, lua, &values) {
                Ok(value) => Ok((true, value?)),
                Err(cause) => Ok((false, format!("{name}: {cause}").into_lua(lua)?)),
            }
        })?;
        handle.raw_set(name, self.raising.call::<Function>((function, handle))?)
    }

    fn variable(self: &Rc<Self>, lua: &Lua, index: usize, name: &str) -> mlua::Result<mlua::Value> {
        let variable = self.world.borrow().actors[index].variables.get(name).cloned();
        match variable {
            Some(Variable::Object { object_ref }) => {
                let other = self.world.borrow().find(&object_ref);
                other.map(|other| self.of(lua, other)).transpose()?.into_lua(lua)
            }
            Some(Variable::Plain(value)) => to_lua(lua, &value),
            None => Ok(mlua::Nil),
        }
    }
}
