mod acting;
mod bodies;
mod gaits;
mod models;
mod scenery;
mod stage;
mod upright;
