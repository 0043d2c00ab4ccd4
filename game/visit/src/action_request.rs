//! Reads the actions of a call, and checks them against the valley.

use crate::api_error::ApiError;
use axum::http::StatusCode;
use glam::IVec2;
use serde_json::Value;
use wild::{
    action::Action,
    life::{AnimalId, PlayerId, PlayerOrder, Valley},
};

pub const MOST_ACTIONS: usize = 100;
/// A target may have taken some steps since it was last in view.
const ATTACK_REACH_M: f32 = 24.0;
const COMPASS: [(&str, [i32; 2]); 8] = [
    ("N", [0, 1]),
    ("NE", [1, 1]),
    ("E", [1, 0]),
    ("SE", [1, -1]),
    ("S", [0, -1]),
    ("SW", [-1, -1]),
    ("W", [-1, 0]),
    ("NW", [-1, 1]),
];

pub struct ActionRequest {
    animal: AnimalId,
    /// That of a move holds its direction, and not yet its cell.
    order: PlayerOrder,
}

pub fn parse(body: &[u8]) -> Result<Vec<ActionRequest>, ApiError> {
    let body = base::store::without_bom(body);
    let value =
        serde_json::from_slice(body).map_err(|cause| ApiError::bad(format!("the body is not JSON: {cause}")))?;
    let Value::Array(actions) = value else {
        return Err(ApiError::bad("the body must be an array of actions; [] only looks"));
    };
    if actions.len() > MOST_ACTIONS {
        let cause = format!("there are {} actions, and the limit is {MOST_ACTIONS} a call", actions.len());
        return Err(ApiError(StatusCode::PAYLOAD_TOO_LARGE, cause));
    }
    let read = |(index, action)| ActionRequest::read(action).map_err(|cause| ApiError::bad(cause).in_action(index));
    actions.iter().enumerate().map(read).collect()
}

/// Enough of a value to know it by.
fn quoted(value: &Value) -> String {
    value.to_string().chars().take(40).collect()
}

fn id_in(action: &Value, key: &str) -> Result<AnimalId, String> {
    let value = action.get(key).ok_or_else(|| format!("it needs {key}"))?;
    let id = value.as_str().map_or(value.as_u64(), |text| text.trim().parse().ok()).and_then(|id| id.try_into().ok());
    id.map(AnimalId).ok_or_else(|| format!("{key} must be an id such as \"41\", not {}", quoted(value)))
}

fn direction_in(action: &Value) -> Result<IVec2, String> {
    let value = action.get("direction").ok_or("a move needs direction")?;
    let is_it = |(name, [east, north]): &&(&str, [i32; 2])| match value {
        Value::String(text) => text.trim().eq_ignore_ascii_case(name),
        Value::Array(pair) => pair.iter().map(Value::as_f64).eq([east, north].map(|&step| Some(step.into()))),
        _ => false,
    };
    COMPASS.iter().find(is_it).map(|point| point.1.into()).ok_or_else(|| {
        format!("direction must be N, NE, E, SE, S, SW, W or NW, or a pair such as [-1, 1], not {}", quoted(value))
    })
}

impl ActionRequest {
    fn read(action: &Value) -> Result<Self, String> {
        let name = action.get("action").ok_or("it must be an object with action and organismId")?;
        let order = match name.as_str().unwrap_or_default().trim().to_lowercase().as_str() {
            "move" => PlayerOrder::Move(direction_in(action)?),
            "eat" => PlayerOrder::Eat,
            "drink" => PlayerOrder::Drink,
            "idle" => PlayerOrder::Idle,
            "attack" => PlayerOrder::Attack(id_in(action, "targetId")?),
            other => {
                let advice = base::store::is_not_one_of(other, ["move", "eat", "drink", "idle", "attack"]);
                return Err(format!("{} {advice}", quoted(name)));
            }
        };
        Ok(Self { animal: id_in(action, "organismId")?, order })
    }

    /// A refusal says nothing of animals that the player cannot see. `player` is none for one who has yet to join.
    pub fn check(&self, valley: &Valley, player: Option<PlayerId>) -> Result<(AnimalId, PlayerOrder), ApiError> {
        let own = valley.animal(self.animal).filter(|animal| player.is_some() && animal.player() == player);
        let cause = || format!("organism {} is not a living animal of yours", self.animal.0);
        let own = own.ok_or_else(|| ApiError(StatusCode::FORBIDDEN, cause()))?;
        match self.order {
            PlayerOrder::Move(direction) => Ok((own.id, PlayerOrder::Move(valley.cell_at(own.position) + direction))),
            PlayerOrder::Attack(target) => {
                let other =
                    valley.animal(target).filter(|it| it.id != own.id && it.is_alive() && it.action != Action::Hide);
                let cause = || format!("organism {} is not another living animal near {}", target.0, own.id.0);
                let near = other.filter(|other| other.position.distance(own.position) <= ATTACK_REACH_M);
                near.map(|_| (own.id, self.order)).ok_or_else(|| ApiError(StatusCode::UNPROCESSABLE_ENTITY, cause()))
            }
            order => Ok((own.id, order)),
        }
    }
}
