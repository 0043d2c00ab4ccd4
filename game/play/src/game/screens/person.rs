//! What a person's card holds in place of an animal's: hormones, warmth, and the behaviour tree.

use crate::ui::{
    element::{Element, VectorShape},
    theme::{AMBER, BACKGROUND, FAINT, INSET_FILL, column, drawing, fact, faded, filled, layer, small, subheading},
};
use film::narration::capitalised;
use glam::Vec2;
use wild::{
    camp::{Grip, Item},
    catalog::Article,
    life::{Animal, BRANCHES, Comfort, Person, Task, Valley},
};

const ROW: f32 = 20.0;
const NODE_HEIGHT: f32 = 17.0;
/// Where the branches and their tasks begin, and where the last task ends.
const BRANCH_X: f32 = 14.0;
const TASK_X: f32 = 84.0;
const WIDTH: f32 = 308.0;
const GAP: f32 = 10.0;

pub(super) fn view(valley: &Valley, animal: &Animal, person: &Person) -> [Element; 2] {
    let drives = &person.drives;
    let feeling = match drives.comfort {
        Comfort::Cold => ", cold",
        Comfort::Comfortable => "",
        Comfort::Hot => ", hot",
    };
    let held: Vec<_> =
        [Grip::Tool, Grip::Load].iter().filter_map(|&grip| valley.works().held(animal.id, grip)).collect();
    let held =
        if held.is_empty() { "nothing".into() } else { held.into_iter().map(name_of).collect::<Vec<_>>().join(", ") };
    let body = [
        fact("Adenosine", format!("{:.0} nM", drives.adenosine_nm)),
        fact("Ghrelin", format!("{:.0} pg/mL", drives.ghrelin_pg_per_ml)),
        fact("Feels", format!("{:.1} °C{feeling}", drives.felt_c)),
        fact("Holds", held),
    ];
    [column(1.0, body), column(5.0, [subheading("Behaviour tree"), tree(person.task())])]
}

fn name_of(thing: &Item) -> String {
    match thing.piece.article {
        Article::Log => format!("{} kg log", thing.piece.size),
        Article::Stick => format!("{} cm stick", thing.piece.size),
        article => article.to_string().replace('_', " "),
    }
}

/// The root runs down the left. Each branch is a row, whose tasks follow one another.
fn tree(running: Task) -> Element {
    let node = |words: &str, corner: Vec2, width: f32, is_lit: bool| {
        let words = small(capitalised(&words.replace('_', " "))).font_size(11.0).centred();
        let (fill, words) =
            if is_lit { (AMBER, words.bold().coloured(BACKGROUND)) } else { (INSET_FILL, words.coloured(FAINT)) };
        filled(fill, 4.0, [words]).sized(Vec2::new(width, NODE_HEIGHT)).at(corner)
    };
    let mut nodes = Vec::new();
    let mut dim = Vec::new();
    let mut lit = Vec::new();
    for (row, branch) in (0u8..).zip(&BRANCHES) {
        let top = f32::from(row) * ROW;
        let reached = branch.tasks.iter().position(|&task| task == running);
        let mut link = |from: Vec2, to: Vec2, is_lit: bool| match is_lit {
            true => lit.push(VectorShape::line([from, to], 1.5, AMBER)),
            false => dim.push(VectorShape::line([from, to], 1.0, faded(FAINT, 130))),
        };
        let at = |x: f32| Vec2::new(x, top + NODE_HEIGHT / 2.0);
        link(
            Vec2::new(3.0, if reached.is_some() { 0.0 } else { (at(3.0).y - ROW).max(0.0) }),
            at(3.0),
            reached.is_some(),
        );
        link(at(3.0), at(BRANCH_X), reached.is_some());
        nodes.push(node(branch.name, Vec2::new(BRANCH_X, top), TASK_X - GAP - BRANCH_X, reached.is_some()));
        let pitch = (WIDTH + GAP - TASK_X) / branch.tasks.len().max(2) as f32;
        for (place, &task) in branch.tasks.iter().enumerate() {
            let left = TASK_X + place as f32 * pitch;
            link(at(left - GAP), at(left), reached >= Some(place));
            let words = if task == Task::GatherWood { "gather".into() } else { task.to_string() };
            nodes.push(node(&words, Vec2::new(left, top), pitch - GAP, task == running));
        }
    }
    layer([drawing(dim.into_iter().chain(lit))].into_iter().chain(nodes))
        .sized(Vec2::new(WIDTH, BRANCHES.len() as f32 * ROW))
}
