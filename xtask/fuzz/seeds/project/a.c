#include "config.h"
#if HAVE_MATH_H
#include <math.h>
#endif
int main(void) { return sizeof VERSION NAME + HAVE_SIN; }
