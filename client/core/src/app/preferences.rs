//! The settings that a menu steps through.

use super::App;
use super::menu::{MenuAction, Preference, Row, Value};
use crate::files::{Colour, Settings};
use crate::play::Tone;

use Preference::*;

impl Preference {
    pub const SOUND: [Self; 4] = [Sound, Effects, Ambience, Music];
    pub const OTHERS: [Self; 10] = [
        Palette,
        Zoom,
        OutlineColour,
        OutlineThickness,
        OwnOutline,
        ReducedMotion,
        Minimap,
        Tips,
        LocalNetwork,
        CloseUp,
    ];
}

impl App {
    pub(super) fn preference_row(&self, preference: Preference) -> Row {
        let now = &self.settings.value;
        let switch = |is_on| if is_on { "on" } else { "off" }.to_owned();
        let colour = Colour::NAMED.iter().find(|(_, it)| *it == now.outline_colour);
        let folder = match self.local() {
            Some(_) => {
                format!("For more, put a palette file in {}", self.palettes.folder.display())
            }
            None => "Every pixel takes the nearest of its colours.".to_owned(),
        };
        let (label, value, about) = match preference {
            Palette => {
                ("Palette", self.palettes.current().map_or("off", |it| it.name()).into(), &*folder)
            }
            Zoom => (
                "Zoom",
                format!("{:+}", now.zoom),
                "Above 0 the floor grows. Below it everything shrinks.",
            ),
            OutlineColour => (
                "Enemy outline",
                colour.map_or(now.outline_colour.to_string(), |it| it.0.into()),
                "The colour of the line around enemies.",
            ),
            OutlineThickness => {
                ("Outline thickness", now.outline_thickness.to_string(), "In pixels; 0 for none.")
            }
            OwnOutline => {
                ("Outline your hero", switch(now.own_outline), "Find yourself in a crowd.")
            }
            ReducedMotion => (
                "Reduced motion",
                switch(now.reduced_motion),
                "Nothing slides, flashes or ripples.",
            ),
            CloseUp => (
                "Close in on fights",
                switch(now.close_up),
                "The floor doubles in size while all of a fight fits. Not with zoom or reduced motion.",
            ),
            Sound => ("Sound", switch(!now.muted), "All that you hear is also shown."),
            Effects => (
                "Effects",
                format!("{}%", now.effects_volume),
                "Steps, blows, voices, cards and the party's chime.",
            ),
            Ambience => (
                "Ambience",
                format!("{}%", now.ambience_volume),
                "Each floor's own wind, water or birds.",
            ),
            Music => (
                "Music",
                format!("{}%", now.music_volume),
                "It plays while you fight a floor's leader.",
            ),
            Minimap => ("Minimap", switch(now.minimap), "A small map in the corner."),
            Tips => (
                "Tips",
                switch(now.tips),
                "Advice for a first run. Turn it on again to see it all again.",
            ),
            LocalNetwork => (
                "Local network",
                switch(now.local_network),
                "Join lists the hosts on your network, and lists you for others when you next host.",
            ),
        };
        Row::new(label, MenuAction::Prefer(preference), about).with(Value::Choice(value))
    }

    pub(super) fn prefer(&mut self, preference: Preference, step: i32) {
        let was = self.settings.value.clone();
        let around = |at: i32, count: i32| (at + step).rem_euclid(count);
        // It stops at each end, so that one press too many is not the loudest.
        let turned = |percent: i32| (percent + 10 * step).clamp(0, 100);
        let colour = Colour::NAMED.iter().position(|(_, it)| *it == was.outline_colour);
        let colour = colour.map_or(0, |at| around(at as i32, Colour::NAMED.len() as i32));
        match preference {
            Palette => return self.shift_palette(step),
            Tips if !was.tips => self.change_history(|history| history.tips.clear()),
            _ => {}
        }
        self.change_settings(|it| match preference {
            Palette => {}
            Zoom => {
                it.zoom = around(was.zoom + Settings::ZOOM, 2 * Settings::ZOOM + 1) - Settings::ZOOM
            }
            OutlineColour => it.outline_colour = Colour::NAMED[colour as usize].1,
            OutlineThickness => {
                it.outline_thickness = around(was.outline_thickness, Settings::THICKEST + 1)
            }
            OwnOutline => it.own_outline = !was.own_outline,
            ReducedMotion => it.reduced_motion = !was.reduced_motion,
            CloseUp => it.close_up = !was.close_up,
            Sound => it.muted = !was.muted,
            Effects => it.effects_volume = turned(was.effects_volume),
            Ambience => it.ambience_volume = turned(was.ambience_volume),
            Music => it.music_volume = turned(was.music_volume),
            Minimap => it.minimap = !was.minimap,
            Tips => it.tips = !was.tips,
            LocalNetwork => it.local_network = !was.local_network,
        });
    }

    pub(super) fn shift_palette(&mut self, step: i32) {
        self.palettes.shift(step);
        let choice = self.palettes.choice().to_owned();
        self.change_settings(|settings| settings.palette.clone_from(&choice));
    }

    pub(super) fn toggle_sound(&mut self) {
        self.prefer(Sound, 1);
        self.tell(Tone::Plain, if self.settings.value.muted { "Sound off" } else { "Sound on" });
    }

    pub(super) fn zoom(&mut self, step: i32) {
        let zoom = (self.settings.value.zoom + step).clamp(-Settings::ZOOM, Settings::ZOOM);
        self.tell(Tone::Plain, &format!("Zoom {zoom:+}"));
        self.change_settings(|settings| settings.zoom = zoom);
    }
}
