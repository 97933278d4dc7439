//! The functions for clips, the mixer and automatic locomotion.

use serde_json::{Value, json};

use super::arguments::Argument;
use super::handles::{Answer, Call, Functions};
use crate::playtest::animator::Clips;
use crate::playtest::locomotion::{Locomotion, Movement};

const BLEND_TIME: f64 = 0.2;

pub(super) const FUNCTIONS: Functions = &[
    ("getAnimationNames", |call| Ok(call.clips().names().collect())),
    ("preloadAnimations", preload),
    ("isAnimationReady", |call| Ok(call.length()?.is_some().into())),
    ("areAnimationsLoaded", |call| Ok(are_loaded(call.clips()).into())),
    ("getAnimationDuration", |call| Ok(call.length()?.into())),
    ("getAnimationDiagnostics", diagnostics),
    ("playAnimation", play),
    ("stopAnimation", stop),
    ("isAnimationPlaying", is_playing),
    ("setAnimationSpeed", set_speed),
    ("seekAnimation", seek),
    ("getAnimationTime", time),
    ("enableAutoAnimation", enable_auto),
    ("updateAutoAnimation", update_auto),
    ("disableAutoAnimation", disable_auto),
    ("getAnimationState", |call| {
        Ok(call.actor().locomotion.as_ref().map(Locomotion::state).into())
    }),
];

impl Call<'_> {
    fn clips(&self) -> &Clips {
        &self.world.actors[self.index].animator.clips
    }

    /// An unknown name is no error, but gets a line in the console.
    fn clip(&self, number: usize) -> Result<String, String> {
        self.argument(number).text().inspect(|name| _ = self.clips().require(name))
    }

    fn optional_clip(&self, number: usize) -> Result<Option<String>, String> {
        self.argument(number).optional(|_| self.clip(number))
    }

    fn length(&self) -> Result<Option<f64>, String> {
        Ok(self.clips().length(&self.clip(1)?))
    }
}

fn are_loaded(clips: &Clips) -> bool {
    clips.names().all(|name| clips.length(name).is_some())
}

fn preload(call: &mut Call<'_>) -> Answer {
    let names = call.argument(1).optional(Argument::names)?;
    let clips = &mut call.actor().animator.clips;
    let Some(names) = names else {
        clips.load_all();
        return Ok(are_loaded(clips).into());
    };
    names.iter().for_each(|name| clips.load(name));
    Ok((names.iter().filter(|name| clips.require(name) && clips.length(name).is_some()).count()
        == names.len())
    .into())
}

fn diagnostics(call: &mut Call<'_>) -> Answer {
    let report = |name: &str| {
        let it = call.clips().diagnosis(name)?;
        Some(
            json!({"clip": name, "trackCount": it.tracks, "boundTrackCount": it.bound, "missingBones": it.missing_bones,
            "status": it.status().name(), "positionScale": it.position_scale,
            "advice": it.advice().filter(|_| it.status() != crate::model::Status::Ok)}),
        )
    };
    Ok(call.clips().names().filter_map(report).collect())
}

fn play(call: &mut Call<'_>) -> Answer {
    let name = call.clip(1)?;
    let loops = call.argument(2).optional(Argument::flag)?;
    let blend = call.argument(3).optional(Argument::number)?;
    Ok(call.actor().animator.play(&name, loops.unwrap_or(true), blend.unwrap_or(BLEND_TIME)).into())
}

fn stop(call: &mut Call<'_>) -> Answer {
    let (name, fade) = (call.optional_clip(1)?, call.argument(2).optional(Argument::number)?);
    let animator = &mut call.actor().animator;
    if name.as_ref().is_none_or(|name| animator.clips.has(name)) {
        animator.stop(name.as_deref(), fade.unwrap_or(0.0));
    }
    Ok(Value::Null)
}

fn is_playing(call: &mut Call<'_>) -> Answer {
    let name = call.optional_clip(1)?;
    let animator = &call.actor().animator;
    let mixed =
        animator.mixer().actions().iter().filter(|it| !it.is_finished).map(|it| it.clip.as_str());
    let mut playing = mixed.chain(animator.performed().map(|it| it.0));
    Ok(playing.any(|clip| name.as_ref().is_none_or(|name| clip == name)).into())
}

fn set_speed(call: &mut Call<'_>) -> Answer {
    let (speed, name) = (call.argument(1).number()?, call.optional_clip(2)?);
    let animator = &mut call.actor().animator;
    match name {
        Some(name) if animator.clips.has(&name) => {
            _ = animator.mixer_mut().speeds.insert(name, speed)
        }
        Some(_) => {}
        None => animator.mixer_mut().speed = speed,
    }
    Ok(Value::Null)
}

fn seek(call: &mut Call<'_>) -> Answer {
    let (name, time) = (call.clip(1)?, call.argument(2).unbounded()?);
    Ok(call.actor().animator.mixer_mut().seek(&name, time).into())
}

fn time(call: &mut Call<'_>) -> Answer {
    let name = call.optional_clip(1)?;
    let animator = &call.actor().animator;
    let performed = animator.performed().filter(|it| name.as_ref().is_none_or(|name| it.0 == name));
    let mixed =
        name.map_or_else(|| animator.mixer().strongest(), |name| animator.mixer().action(&name));
    // Without the dust that a sum of frames gathers.
    Ok(mixed
        .map(|it| it.time)
        .or(performed.map(|it| it.1))
        .map(|time| (time * 1e9).round() / 1e9)
        .into())
}

fn enable_auto(call: &mut Call<'_>) -> Answer {
    let mut locomotion = Locomotion::default();
    call.argument(1).optional(|config| {
        for (key, clip) in locomotion.clips_mut() {
            config.field(key)?.optional(Argument::text)?.into_iter().for_each(|name| *clip = name);
        }
        for (key, number) in locomotion.numbers_mut() {
            *number = config.field(key)?.optional(Argument::unbounded)?.unwrap_or(*number);
        }
        Ok(())
    })?;
    call.actor().animator.end_autoplay();
    call.actor().locomotion = Some(locomotion);
    Ok(Value::Null)
}

fn update_auto(call: &mut Call<'_>) -> Answer {
    let clock = call.world.clock;
    let actor = call.actor();
    let standing = Movement {
        velocity: glam::Vec2::ZERO,
        yaw_rate: 0.0,
        is_grounded: true,
        is_crouching: false,
    };
    if let Some(locomotion) = &mut actor.locomotion {
        locomotion.update(
            actor.character.as_mut().map_or(standing, |character| character.movement(clock)),
            &mut actor.animator,
        );
    }
    Ok(Value::Null)
}

fn disable_auto(call: &mut Call<'_>) -> Answer {
    call.actor().locomotion = None;
    Ok(Value::Null)
}
