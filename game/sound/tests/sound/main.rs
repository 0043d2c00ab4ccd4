mod animals;
mod mixing;
mod places;
mod studio;
