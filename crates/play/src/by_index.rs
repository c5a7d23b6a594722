//! Sends a choice of the games crate as its place in a list. That is no form to store it in.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use zapgames_games::bowling::Blast;
use zapgames_games::connect_four::Player;
use zapgames_games::connect_four::solver::Strength;

pub trait Choice: PartialEq + Sized {
    fn all() -> impl IntoIterator<Item = Self>;
}

impl Choice for Blast {
    fn all() -> impl IntoIterator<Item = Self> {
        [Self::Lines, Self::Neighbours]
    }
}

impl Choice for Player {
    fn all() -> impl IntoIterator<Item = Self> {
        [Self::First, Self::Second]
    }
}

impl Choice for Option<Strength> {
    fn all() -> impl IntoIterator<Item = Self> {
        crate::connect_four::OPPONENTS.map(|(_, strength)| strength)
    }
}

pub fn serialize<T: Choice, S: Serializer>(choice: &T, serializer: S) -> Result<S::Ok, S::Error> {
    T::all().into_iter().position(|other| other == *choice).serialize(serializer)
}

pub fn deserialize<'de, T: Choice, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    let index = usize::deserialize(deserializer)?;
    T::all().into_iter().nth(index).ok_or_else(|| D::Error::custom("there is no such choice"))
}
