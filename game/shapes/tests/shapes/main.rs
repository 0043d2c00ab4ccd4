mod animals;
mod scenery;
