// This makes a source file of the saboteur, for the commands that build one.
#include <stdlib.h>
#include <unistd.h>

int main(void) { return execl(getenv("PROGRAM"), "saboteur", (char *)0); }
