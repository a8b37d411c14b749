// The replies that the page reads. Their types are in page/protocol.ts.
#pragma once

#include <cstdint>
#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <type_traits>
#include <vector>

#include "aimstep/core/transform.hpp"

namespace aimstep::range {

template <class V, class = void>
struct JsonForm : nlohmann::adl_serializer<V> {};

/// Its numbers are floats, so they are written with a float's digits.
using Json = nlohmann::basic_json<std::map, std::vector, std::string, bool, std::int64_t,
                                  std::uint64_t, float, std::allocator, JsonForm>;

template <class Enum>
struct JsonForm<Enum, std::void_t<decltype(enum_names(Enum{}))>> {
  static void to_json(Json& json, Enum value) { json = name_of(value); }
};

template <>
struct JsonForm<Real<float>> {
  static void to_json(Json& json, Real<float> value) { json = value.raw(); }
};

template <>
struct JsonForm<Vec2<float>> {
  static void to_json(Json& json, const Vec2<float>& v) { json = {v.x, v.y}; }
};

template <>
struct JsonForm<Vec3<float>> {
  static void to_json(Json& json, const Vec3<float>& v) { json = {v.x, v.y, v.z}; }
};

template <>
struct JsonForm<Transform<float>> {
  static void to_json(Json& json, const Transform<float>& place) {
    const Quat<float>& q = place.rotation;
    json = {place.position, {q.x, q.y, q.z, q.w}};
  }
};

template <class Items>
Json list_of(const Items& items) {
  return Json::array_t(items.begin(), items.end());
}

}  // namespace aimstep::range
