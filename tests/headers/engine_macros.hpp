// What Unreal, windows.h and X11 define before a game's code includes anything of ours.
#pragma once

#define check(condition) \
  {}
#define verify(condition) \
  {}
#define ensure(condition) (!!(condition))
#define PI (3.1415926535897932F)
#define TEXT(text) L##text
#define None 0L
#define Always 2
#define Status int

// Empty, as on Windows. A variable of one of these names then loses its name.
#define near
#define far
#define IN
#define OUT

// libstdc++ does not compile under min and max, so its headers come before those two.
#include <algorithm>
#include <array>
#include <bitset>
#include <cmath>
#include <complex>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
