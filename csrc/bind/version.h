// Written by `make generate`. Do not edit.
#define GZ_VERSION "0.3.0"
