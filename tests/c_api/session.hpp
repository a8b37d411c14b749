// A simulation behind the C interface, on level ground.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "aimstep/interop/c_api.h"
#include "support/catch.hpp"

namespace aimstep::test {

template <class Struct>
Struct blank() {
  Struct value{};
  value.size = sizeof value;
  return value;
}

inline Vec3<> vector_of(aimstep_vec3 v) {
  return {v.x, v.y, v.z};
}

inline aimstep_vec3 c_vector(const Vec3<>& v) {
  return {v.x, v.y, v.z};
}

/// What a pair of functions gives: one for the size, and one for the bytes. A buffer that is a byte
/// short must be refused, and left alone.
template <class Handle>
std::vector<std::uint8_t> bytes_from(Handle* handle,
                                     aimstep_status (*get_size)(Handle*, std::uint32_t*),
                                     aimstep_status (*save)(Handle*, void*, std::uint32_t,
                                                            std::uint32_t*)) {
  std::uint32_t size = 0;
  std::uint32_t written = 0;
  REQUIRE(get_size(handle, &size) == AIMSTEP_OK);
  std::vector<std::uint8_t> bytes(size);
  CHECK(save(handle, bytes.data(), size - 1, &written) == AIMSTEP_TOO_SHORT);
  CHECK(bytes == std::vector<std::uint8_t>(size));
  REQUIRE(save(handle, bytes.data(), size, &written) == AIMSTEP_OK);
  CHECK(written == size);
  return bytes;
}

template <class List>
std::uint32_t count_of(const List& list) {
  return static_cast<std::uint32_t>(list.size());
}

struct CSession {
  aimstep_simulation* handle = nullptr;
  aimstep_input input = blank<aimstep_input>();
  aimstep_output out = blank<aimstep_output>();
  std::vector<aimstep_event> events;
  std::uint32_t faults = 0;

  explicit CSession(const char* weapon = "assault_rifle",
                    aimstep_spawn spawn = blank<aimstep_spawn>()) {
    REQUIRE(aimstep_create(&spawn, &handle) == AIMSTEP_OK);
    must(aimstep_set_weapon(handle, 0, weapon));
    auto ground = blank<aimstep_shape>();
    ground.normal.z = 1;
    add(ground);
  }
  CSession(const CSession&) = delete;
  CSession& operator=(const CSession&) = delete;
  ~CSession() { aimstep_destroy(handle); }

  std::string error() const { return aimstep_last_error(handle); }

  void must(aimstep_status status) const {
    if (status != AIMSTEP_OK) FAIL(error());
  }

  std::uint32_t add(const aimstep_shape& shape) const {
    std::uint32_t id = 0;
    must(aimstep_add_shape(handle, &shape, &id));
    return id;
  }

  std::uint32_t add_ball(aimstep_vec3 center, float radius, std::uint32_t layers = 0) const {
    return add(
        {sizeof(aimstep_shape), AIMSTEP_SHAPE_SPHERE, layers, 0, center, {}, {}, 0, radius, {}});
  }

  const aimstep_output& run(int ticks = 1) {
    for (int i = 0; i < ticks; ++i) {
      must(aimstep_step(handle, &input, &out));
      faults |= out.faults;
      for (std::uint32_t k = 0; k < out.event_count; ++k) {
        must(aimstep_get_event(handle, k, &events.emplace_back(blank<aimstep_event>())));
      }
    }
    return out;
  }

  /// Of the events so far that are named so, such as "hit" or "hit:arc".
  int count(const std::string& name) const {
    return static_cast<int>(
        std::count_if(events.begin(), events.end(), [&](const aimstep_event& e) {
          const std::string kind = aimstep_event_name(e.kind);
          return name == kind || name == kind + ":" + aimstep_detail_name(e.kind, e.detail);
        }));
  }

  void set(const char* path, double value) const { must(aimstep_set_number(handle, path, value)); }

  double setting(const char* path) const {
    double value = 0;
    must(aimstep_get_number(handle, path, &value));
    return value;
  }

  double output(const std::string& path) const {
    double value = 0;
    must(aimstep_get_output(handle, path.c_str(), &value));
    return value;
  }

  std::uint64_t hash() const {
    std::uint64_t value = 0;
    must(aimstep_get_hash(handle, &value));
    return value;
  }

  std::vector<std::uint8_t> save() const {
    return bytes_from(handle, aimstep_get_snapshot_size, aimstep_save);
  }

  aimstep_status load(const std::vector<std::uint8_t>& bytes) const {
    return aimstep_load(handle, bytes.data(), count_of(bytes));
  }
};

}  // namespace aimstep::test
