#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#define isfinite __builtin_isfinite
#define isinf __builtin_isinf
#define isnan __builtin_isnan
#define signbit __builtin_signbit
double ceil(double), fabs(double), floor(double), sqrt(double);
double copysign(double, double), fmod(double, double), remainder(double, double);
double frexp(double, int *), ldexp(double, int);
float fabsf(float);
