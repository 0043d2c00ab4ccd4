// Resets the depth of part of a target, which a clear cannot do.
#ifndef VERTEX
void main() {}
#endif
