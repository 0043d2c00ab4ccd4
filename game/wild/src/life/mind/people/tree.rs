//! The behaviour tree: a selector over sequences, run from the top at every thought, so that a higher branch
//! takes over at once.

use super::Doer;
use base::word_enum;

word_enum! {
    /// A leaf of the tree.
    pub enum Task {
        GoToBed, Sleep, Run, Forage, Drink, BuildShelter, SitInShelter, FindShade, MakeFire, SitByFire,
        GetAxe, GatherWood, FellTree, Stroll,
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Status {
    Success,
    Failure,
    Running,
}

/// A condition, and then tasks that run in turn, each once the one before it succeeds.
pub struct Branch {
    pub name: &'static str,
    pub tasks: &'static [Task],
    is_wanted: fn(&Doer) -> bool,
}

/// Highest first.
pub static BRANCHES: [Branch; 9] = [
    Branch { name: "sleep", tasks: &[Task::GoToBed, Task::Sleep], is_wanted: |doer| doer.person.drives.is_sleepy },
    Branch { name: "flee", tasks: &[Task::Run], is_wanted: |doer| doer.person.threats().next().is_some() },
    Branch { name: "eat", tasks: &[Task::Forage], is_wanted: |doer| doer.is_hungry() },
    Branch { name: "drink", tasks: &[Task::Drink], is_wanted: |doer| doer.is_thirsty() },
    Branch {
        name: "shelter",
        tasks: &[Task::BuildShelter, Task::SitInShelter],
        is_wanted: |doer| doer.wants_shelter(),
    },
    Branch { name: "shade", tasks: &[Task::FindShade], is_wanted: |doer| doer.wants_shade() },
    Branch { name: "warmth", tasks: &[Task::MakeFire, Task::SitByFire], is_wanted: |doer| doer.wants_warmth() },
    Branch {
        name: "wood",
        tasks: &[Task::GetAxe, Task::GatherWood, Task::FellTree],
        is_wanted: |doer| doer.wants_wood(),
    },
    Branch { name: "wander", tasks: &[Task::Stroll], is_wanted: |_| true },
];

pub(super) fn run(doer: &mut Doer) {
    for branch in &BRANCHES {
        if (branch.is_wanted)(doer) {
            let mut statuses = branch.tasks.iter().map(|&task| perform(doer, task));
            if statuses.find(|&status| status != Status::Success) == Some(Status::Running) {
                return;
            }
        }
    }
}

fn perform(doer: &mut Doer, task: Task) -> Status {
    match task {
        Task::GoToBed => doer.go_to_bed(),
        Task::Sleep => doer.sleep(),
        Task::Run => doer.run(),
        Task::Forage => doer.forage(),
        Task::Drink => doer.drink(),
        Task::BuildShelter => doer.build_shelter(),
        Task::SitInShelter => doer.sit_in_shelter(),
        Task::FindShade => doer.find_shade(),
        Task::MakeFire => doer.make_fire(),
        Task::SitByFire => doer.sit_by_fire(),
        Task::GetAxe => doer.get_axe(),
        Task::GatherWood => doer.gather_wood(),
        Task::FellTree => doer.fell_tree(),
        Task::Stroll => doer.stroll(),
    }
}
