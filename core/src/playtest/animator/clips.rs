//! An object's clips: its model's, and those that load in the background.

use std::sync::Arc;
use std::thread::JoinHandle;

use crate::model::{Binding, Diagnosis, Model, Motion};
use crate::playtest::console::Console;

type Loaded = Result<Arc<Motion>, String>;
pub(in crate::playtest) type Load = Box<dyn FnOnce() -> Loaded + Send>;

pub(in crate::playtest) struct Clips {
    owner: String,
    model: Arc<Model>,
    console: Console,
    own: Vec<(String, State)>,
    /// One of these hides one of the model's that has its name.
    external: Vec<(String, State)>,
}

#[derive(Default)]
enum State {
    Unloaded(Load),
    Loading(JoinHandle<Loaded>),
    Ready(Binding, Diagnosis),
    #[default]
    Failed,
}

fn ready(motion: Arc<Motion>, model: &Model) -> State {
    let binding = Binding::new(motion, model);
    let diagnosis = binding.diagnosis(model);
    State::Ready(binding, diagnosis)
}

impl Clips {
    pub(super) fn new(owner: &str, model: Arc<Model>, console: Console) -> Self {
        Self { owner: owner.to_owned(), model, console, own: Vec::new(), external: Vec::new() }
    }

    pub(super) fn set_own(&mut self, motions: Vec<(String, Arc<Motion>)>) {
        let shown = motions
            .into_iter()
            .filter(|(name, _)| self.external.iter().all(|(other, _)| other != name));
        self.own = shown.map(|(name, motion)| (name, ready(motion, &self.model))).collect();
    }

    pub(in crate::playtest) fn add_external(&mut self, name: &str, load: Load) {
        self.own.retain(|(own, _)| own != name);
        self.external.push((name.to_owned(), State::Unloaded(load)));
    }

    pub(in crate::playtest) fn names(&self) -> impl Iterator<Item = &str> {
        self.own.iter().chain(&self.external).map(|(name, _)| name.as_str())
    }

    pub(in crate::playtest) fn has(&self, name: &str) -> bool {
        self.names().any(|own| own == name)
    }

    /// Like [`Self::has`], with a warning if it has not.
    pub(in crate::playtest) fn require(&self, name: &str) -> bool {
        let is_known = self.has(name);
        if !is_known {
            let meant = crate::spelling::closest(name, self.names())
                .map(|it| format!("; did you mean `{it}`?"));
            self.console.warn(&format!(
                "`{}` has no clip called `{name}`{}",
                self.owner,
                meant.unwrap_or_default()
            ));
        }
        is_known
    }

    pub(in crate::playtest) fn warn(&self, text: &str) {
        self.console.warn(text);
    }

    fn state(&self, name: &str) -> Option<&State> {
        self.own.iter().chain(&self.external).find(|(own, _)| own == name).map(|(_, state)| state)
    }

    pub(super) fn binding(&self, name: &str) -> Option<&Binding> {
        if let State::Ready(binding, _) = self.state(name)? { Some(binding) } else { None }
    }

    pub(in crate::playtest) fn diagnosis(&self, name: &str) -> Option<&Diagnosis> {
        if let State::Ready(_, diagnosis) = self.state(name)? { Some(diagnosis) } else { None }
    }

    /// Only one that has loaded has a length.
    pub(in crate::playtest) fn length(&self, name: &str) -> Option<f64> {
        self.binding(name).map(|binding| binding.motion.length)
    }

    /// Begins to load it, if that has not begun.
    pub(in crate::playtest) fn load(&mut self, name: &str) {
        if let Some((_, state)) = self.external.iter_mut().find(|(own, _)| own == name) {
            *state = match std::mem::take(state) {
                State::Unloaded(load) => {
                    std::thread::Builder::new().spawn(load).map_or(State::Failed, State::Loading)
                }
                other => other,
            };
        }
    }

    pub(in crate::playtest) fn load_all(&mut self) {
        Vec::from_iter(self.external.iter().map(|(name, _)| name.clone()))
            .iter()
            .for_each(|name| self.load(name));
    }

    pub(super) fn deliver(&mut self, waits: bool) {
        for (name, state) in &mut self.external {
            let loaded = match std::mem::take(state) {
                State::Loading(thread) if waits || thread.is_finished() => {
                    thread.join().unwrap_or_else(|_| Err("reading it stopped early".to_owned()))
                }
                other => {
                    *state = other;
                    continue;
                }
            };
            match loaded {
                Ok(motion) => *state = ready(motion, &self.model),
                Err(cause) => {
                    self.console.warn(&format!("the clip `{name}` did not load: {cause}"))
                }
            }
            if let State::Ready(_, Diagnosis { tracks, bound, missing_bones, .. }) = state
                && bound < tracks
            {
                let (dropped, bones) = (*tracks - *bound, missing_bones.join(", "));
                self.console.warn(&format!("{dropped} of the {tracks} tracks of `{name}` were dropped, as `{}` lacks these bones: {bones}", self.owner));
            }
        }
    }
}
