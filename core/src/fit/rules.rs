//! The rules of fitted items: one file for each mod, and a custom group for each class and pose.

use serde_json::{Value, json};

use super::{Class, Fitted, mod_of};
use crate::edit::{EditError, Transaction};
use crate::pack::{CustomGroup, PackPath, RuleFile, Setting, Target};
use crate::rig::Tuned;
use crate::skeleton::Side;
use crate::stack::Stack;

/// A custom group's list hides that of the Punchy group, so it needs all the others of that too.
fn list_of(class: &Class, built_in: &Stack) -> Value {
    let entries = built_in.list(&Target::Group(class.group.clone())).unwrap_or_default();
    let mut attack = json!({"type": "attack"});
    (1..).zip(&class.combo).for_each(|(hit, clip)| attack[format!("var_{hit}")] = json!(clip));
    attack["critical_hit"] = json!("attack_critical");
    let others =
        entries.iter().filter(|it| it.family != "attack").map(|it| it.rule.fields.clone().into());
    [attack].into_iter().chain(others).collect()
}

impl Fitted {
    fn settings(&self, built_in: &Stack) -> Vec<Setting> {
        let (target, mut settings) = (Target::Group(self.name.clone()), Vec::new());
        let Some(first) = self.items.first() else { return settings };
        if !first.class.combo.is_empty() {
            settings.push(Setting::new(
                &target,
                "customAnimation",
                Some(list_of(first.class, built_in)),
            ));
        }
        let poses = Side::BOTH.into_iter().zip(first.poses.into_iter().flatten());
        settings.extend(
            poses.map(|(side, pose)| Setting::pose(&target, Tuned::Item, side, Some(pose))),
        );
        // Punchy! 2.6 reads a kind only under the item's own id. It is not known to be of that kind
        // unless a tag says so.
        let is_shared = !settings.is_empty();
        for id in self.items.iter().map(|it| it.item.id()) {
            let unaided = built_in.unaided_grouping(id);
            if !is_shared
                || !matches!(unaided, Some((group, crate::stack::Basis::Tag(_))) if group == first.class.group)
            {
                settings.push(Setting::new(
                    &Target::Item(id.to_owned()),
                    "kind",
                    Some(json!(first.class.group)),
                ));
            }
        }
        settings
    }
}

impl Transaction<'_> {
    /// `stack` is the one that they were fitted in.
    pub fn add_fitted(&mut self, stack: &Stack, groups: &[Fitted]) -> Result<(), EditError> {
        self.require_pack()?;
        let built_in = Stack::new([], stack.version()).in_game(stack.catalog());
        let namespace =
            |group: &Fitted| group.items.first().map(|it| mod_of(it.item.id()).to_owned());
        for of_mod in groups.chunk_by(|a, b| namespace(a) == namespace(b)) {
            let Some(namespace) = namespace(&of_mod[0]) else { continue };
            let path = self.room_for_rules(PackPath::for_rules(&namespace));
            let mut file =
                self.pack().rule_files.get(&path).cloned().unwrap_or_else(RuleFile::empty);
            let mut settings = Vec::new();
            for group in of_mod {
                let own = group.settings(&built_in);
                if own.iter().any(|it| matches!(it.target, Target::Group(_))) {
                    let items = group.items.iter().map(|it| it.item.id().to_owned()).collect();
                    file =
                        RuleFile::read(file.with_group(
                            &group.name,
                            &CustomGroup { name: group.name.clone(), items },
                        ));
                }
                settings.extend(own);
            }
            settings.sort_by_key(|it| matches!(it.target, Target::Item(_)));
            self.put_rules(&path, file.with_settings(&settings))?;
        }
        Ok(())
    }
}
