//! The behaviour tree: a selector over sequences, run from the top at every thought, so that a higher branch
//! takes over at once.

use super::PersonContext;
use crate::life::animal::Task;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum TaskStatus {
    Success,
    Failure,
    Running,
}

/// A condition, and then tasks that run in turn, each once the one before it succeeds.
pub struct Branch {
    pub name: &'static str,
    pub tasks: &'static [Task],
    is_wanted: fn(&PersonContext) -> bool,
}

/// Highest first.
pub static BRANCHES: [Branch; 9] = [
    Branch { name: "sleep", tasks: &[Task::GoToBed, Task::Sleep], is_wanted: |agent| agent.person.drives.is_sleepy },
    Branch { name: "flee", tasks: &[Task::Run], is_wanted: |agent| agent.person.threats().next().is_some() },
    Branch { name: "eat", tasks: &[Task::Forage], is_wanted: |agent| agent.is_hungry() },
    Branch { name: "drink", tasks: &[Task::Drink], is_wanted: |agent| agent.is_thirsty() },
    Branch {
        name: "shelter",
        tasks: &[Task::BuildShelter, Task::SitInShelter],
        is_wanted: |agent| agent.wants_shelter(),
    },
    Branch { name: "shade", tasks: &[Task::FindShade], is_wanted: |agent| agent.wants_shade() },
    Branch { name: "warmth", tasks: &[Task::MakeFire, Task::SitByFire], is_wanted: |agent| agent.wants_warmth() },
    Branch {
        name: "wood",
        tasks: &[Task::GetAxe, Task::GatherWood, Task::FellTree],
        is_wanted: |agent| agent.wants_wood(),
    },
    Branch { name: "wander", tasks: &[Task::Stroll], is_wanted: |_| true },
];

pub(super) fn run(agent: &mut PersonContext) {
    for branch in &BRANCHES {
        if (branch.is_wanted)(agent) {
            let mut statuses = branch.tasks.iter().map(|&task| perform(agent, task));
            if statuses.find(|&status| status != TaskStatus::Success) == Some(TaskStatus::Running) {
                return;
            }
        }
    }
}

fn perform(agent: &mut PersonContext, task: Task) -> TaskStatus {
    match task {
        Task::GoToBed => agent.go_to_bed(),
        Task::Sleep => agent.sleep(),
        Task::Run => agent.run(),
        Task::Forage => agent.forage(),
        Task::Drink => agent.drink(),
        Task::BuildShelter => agent.build_shelter(),
        Task::SitInShelter => agent.sit_in_shelter(),
        Task::FindShade => agent.find_shade(),
        Task::MakeFire => agent.make_fire(),
        Task::SitByFire => agent.sit_by_fire(),
        Task::GetAxe => agent.get_axe(),
        Task::GatherWood => agent.gather_wood(),
        Task::FellTree => agent.fell_tree(),
        Task::Stroll => agent.stroll(),
    }
}
