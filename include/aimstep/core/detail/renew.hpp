#pragma once

#include <new>

namespace aimstep::detail {

/// As `value = {}`, without a copy that is slow, or too large for a stack.
template <class V>
void renew(V& value) {
  ::new (static_cast<void*>(&value)) V;
}

}  // namespace aimstep::detail
