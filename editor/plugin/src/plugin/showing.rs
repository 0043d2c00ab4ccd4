//! Brings the viewport and the panel up to date in each frame.

use super::ValleyPlugin;
use crate::{
    editing::{brush_mode, strokes::Implement},
    open_valley::OpenValley,
    viewport::Showing,
};
use draw::BrushRing;
use fyroxed_base::Editor;
use wild::design::nth_tint;

/// The radius of the ring that shows where a pen is.
const PEN_RING_M: f32 = 4.0;

impl ValleyPlugin {
    pub(super) fn advance_previews(&mut self, editor: &Editor, seconds: f64) {
        // Whoever takes hold of the camera or of a brush wants the editor's own view.
        let is_working = editor.scenes.current_scene_controller_ref().is_interacting() || !self.strokes.is_idle();
        self.previews.shot.take_if(|_| is_working);
        self.previews.shot.iter_mut().for_each(|shot| shot.advance(seconds));
        self.previews.life.iter_mut().for_each(|life| life.advance(seconds * self.panel.life.speed()));
    }

    pub(super) fn show(&mut self, editor: &mut Editor) {
        let open = OpenValley::of(editor);
        let shot = open.as_ref().and_then(|open| self.previews.shot.as_ref()?.lens(open));
        self.previews.shot.take_if(|_| shot.is_none());
        let brush = open.as_ref().and_then(|open| self.strokes.centre(open)).map(|centre| {
            match self.panel.brushes.implement() {
                Implement::Brush(it, _) => {
                    BrushRing { centre, radius_m: it.radius_m, core_m: it.radius_m * (1.0 - it.softness) }
                }
                Implement::Pen(_) => BrushRing { centre, radius_m: PEN_RING_M, core_m: 0.0 },
            }
        });
        let design = open.map(|open| open.design.clone());
        let showing = Showing {
            design: self.strokes.preview().or(self.land_sync.preview()),
            previews: &self.previews,
            lens: shot.as_ref().map(|shot| shot.0),
            conditions: self.panel.view.conditions(),
            overlay: self.panel.view.overlay(self.previews.trial.as_ref(), self.panel.life.species()),
            pins: &self.panel.view.pins(editor.engine.user_interfaces.first()),
            brush,
            line: self.strokes.line(),
        };
        if let Err(cause) = self.viewport.show(editor, showing) {
            self.say(editor, &format!("The scene cannot be filmed: {cause}."));
        }

        let has_brush = editor.scenes.current_scene_entry_ref().current_interaction_mode == Some(brush_mode::MODE);
        let ui = editor.engine.user_interfaces.first_mut();
        if let Some(design) = design {
            self.panel.brushes.show(ui, &design, has_brush);
            self.panel.view.name_season(ui, &design.land().region);
        }
        self.panel.life.show(ui, &self.previews);
        self.panel.shot.show(
            ui,
            self.previews.shot.as_ref().zip(shot.as_ref()).map(|(it, (_, words))| (it.share, words.as_str())),
        );
        let mut legend = self.viewport.legend().clone();
        if let Some(life) = self.previews.life.as_ref().filter(|_| legend.is_empty()) {
            legend
                .extend(life.valley.species().iter().enumerate().map(|(place, it)| (it.name.clone(), nth_tint(place))));
        }
        self.panel.show_legend(ui, legend);
        let work = self.work();
        self.panel.show_work(ui, work);
    }
}
