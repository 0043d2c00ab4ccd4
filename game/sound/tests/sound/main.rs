mod animals;
mod fixture;
mod mixing;
mod places;
