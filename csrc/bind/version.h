// Written by `make generate`. Do not edit.
#define GZ_VERSION "0.2.0"
