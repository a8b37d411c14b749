// A level to bytes and back, with the same bits and the same hash on every platform. The file holds
// the level's source, and the trees are built on loading. docs/replay.md has the layout.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "aimstep/replay/detail/bytes.hpp"
#include "aimstep/scene/level.hpp"

namespace aimstep {

inline constexpr std::uint32_t level_format_version = 1;

namespace detail {

inline constexpr FileKind level_file{"level", 0x4C4D4941, level_format_version};  // AIML

class LevelEncoder {
 public:
  Bytes body;

  template <class... Parts>
  void put_all(const Parts&... parts) {
    (put(parts), ...);
  }

 private:
  void put(std::uint32_t word) { put_word(body, word, 4); }
  void put_count(std::size_t count) { put_word(body, count, 4); }

  template <class T>
  void put(Real<T> number) {
    put_word(body, bits_of(number), sizeof(T));
  }

  template <class T>
  void put(const Vec3<T>& v) {
    put_all(v.x, v.y, v.z);
  }

  template <class Item>
  void put(const std::vector<Item>& items) {
    put_count(items.size());
    for (const Item& item : items) put(item);
  }

  /// Each takes as many bytes as the largest needs.
  void put(const std::vector<std::uint32_t>& words) {
    const std::uint32_t top = words.empty() ? 0 : *std::max_element(words.begin(), words.end());
    std::size_t width = 1;
    while (width < 4 && top >> 8 * width != 0) ++width;
    put_word(body, width, 1);
    put_count(words.size());
    for (const std::uint32_t word : words) put_word(body, word, width);
  }

  void put(const std::vector<bool>& flags) {
    put_count(flags.size());
    for (std::size_t i = 0; i < flags.size(); ++i) {
      if (i % 8 == 0) body.push_back(0);
      if (flags[i]) body.back() |= static_cast<std::uint8_t>(1U << i % 8);
    }
  }

  void put(const std::string& name) {
    put_count(name.size());
    body.insert(body.end(), name.begin(), name.end());
  }

  void put(const LevelMesh& mesh) { put_all(mesh.indices, mesh.vertices, mesh.surfaces); }

  void put(const HeightField& field) {
    put_all(field.columns, field.rows, field.heights, field.surfaces, field.holes);
  }

  void put(const LevelCollider& collider) {
    const LevelShape<double>& shape = collider.shape;
    const ColliderLabel& label = collider.label;
    put_word(body, static_cast<std::uint8_t>(shape.kind), 1);
    put_all(shape.position, shape.rotation.vector(), shape.rotation.w, shape.size, shape.index);
    put_all(label.id, label.layers, label.root, label.surface);
  }
};

/// It allocates for a count only once the bytes and the limits allow it. The values themselves are
/// left for `build_level` to check.
class LevelDecoder {
 public:
  LevelDecoder(const std::uint8_t* data, std::size_t size)
      : body_(unseal(level_file, data, size).body),
        left_(body_.error() ? 0 : size - envelope_header_size - envelope_trailer_size) {}

  std::optional<LoadError> read(LevelSource& source) {
    get_list(source.meshes, "meshes", 14);
    get_list(source.height_fields, "height fields", 21);
    get_list(source.colliders, "colliders", 101, most_level_colliders);
    get_list(source.surface_names, "surface names", 4);
    if (!body_.at_end()) body_.fail("it has bytes after the level");
    return body_.error();
  }

 private:
  std::uint64_t word(std::size_t width) {
    left_ -= std::min<std::size_t>(left_, width);
    return body_.word(width);
  }

  /// Of items that take at least `bits` each. 0 after an error.
  std::size_t count(const char* what, std::uint64_t bits, std::uint64_t most = UINT32_MAX) {
    const std::uint64_t stated = word(4);
    if (stated > most) {
      body_.fail(Text("it has ") << stated << " " << what << ", where there is room for " << most);
    } else if (stated * bits > std::uint64_t{left_} * 8) {
      body_.fail(Text("it is too short for its ") << stated << " " << what);
    }
    return body_.error() ? 0 : static_cast<std::size_t>(stated);
  }

  template <class Item>
  void get_list(std::vector<Item>& items, const char* what, std::uint64_t least_bytes,
                std::uint64_t most = UINT32_MAX) {
    items.resize(count(what, 8 * least_bytes, most));
    for (Item& item : items) get(item);
  }

  void get_words(std::vector<std::uint32_t>& words, const char* what, std::uint64_t most) {
    const auto width = static_cast<std::size_t>(word(1));
    if (width < 1 || width > 4) body_.fail(Text("its ") << what << " are not 1 to 4 bytes wide");
    words.resize(count(what, 8 * width, most));
    for (std::uint32_t& item : words) item = static_cast<std::uint32_t>(word(width));
  }

  template <class... Parts>
  void get_all(Parts&... parts) {
    (get(parts), ...);
  }

  void get(std::uint32_t& item) { item = static_cast<std::uint32_t>(word(4)); }

  template <class T>
  void get(Real<T>& number) {
    number = from_bits<T>(static_cast<decltype(bits_of(number))>(word(sizeof(T))));
  }

  template <class T>
  void get(Vec3<T>& v) {
    get_all(v.x, v.y, v.z);
  }

  void get(std::string& name) {
    name.resize(count("letters in a name", 8));
    for (char& letter : name) letter = static_cast<char>(word(1));
  }

  void get(LevelMesh& mesh) {
    get_words(mesh.indices, "indices", 3 * room_);
    room_ -= mesh.indices.size() / 3;
    get_list(mesh.vertices, "vertices", 12, mesh.indices.size());
    get_words(mesh.surfaces, "surface tags", mesh.indices.size() / 3);
  }

  void get(HeightField& field) {
    get_all(field.columns, field.rows);
    const std::uint64_t cells = field.cell_count();
    if (cells > room_ / 2) {
      return body_.fail(Text("it has more than the limit of ")
                        << most_level_triangles << " triangles");
    }
    room_ -= 2 * cells;
    get_list(field.heights, "heights", 4, 4 * cells);
    get_words(field.surfaces, "surface tags", cells);
    field.holes.resize(count("hole flags", 1, cells));
    std::uint64_t flags = 0;
    for (std::size_t i = 0; i < field.holes.size(); ++i) {
      if (i % 8 == 0) flags = word(1);
      field.holes[i] = (flags >> i % 8 & 1U) != 0;
    }
  }

  void get(LevelCollider& collider) {
    LevelShape<double>& shape = collider.shape;
    ColliderLabel& label = collider.label;
    const std::uint64_t kind = word(1);
    if (kind >= enum_names(shape.kind).size()) body_.fail("it has a shape of an unknown kind");
    shape.kind = static_cast<LevelShapeKind>(kind);
    Quat<double>& turn = shape.rotation;
    get_all(shape.position, turn.x, turn.y, turn.z, turn.w, shape.size, shape.index);
    get_all(label.id, label.layers, label.root, label.surface);
  }

  ByteReader body_;
  std::size_t left_;                           ///< bytes of the body
  std::uint64_t room_ = most_level_triangles;  ///< for more triangles
};

}  // namespace detail

inline Bytes save_level(const Level& level) {
  const LevelSource source = level.source();
  detail::LevelEncoder encoder;
  encoder.put_all(source.meshes, source.height_fields, source.colliders, source.surface_names);
  return detail::seal(detail::level_file, encoder.body);
}

/// Nothing on success. Truncated, corrupt or newer data, or whatever `build_level` would refuse, is
/// refused and `level` is untouched.
[[nodiscard]] inline std::optional<LoadError> load_level(Level& level, const std::uint8_t* data,
                                                         std::size_t size) {
  LevelSource source;
  if (auto error = detail::LevelDecoder(data, size).read(source)) return error;
  if (const Validation error = build_level(level, std::move(source))) {
    return LoadError{Text(error->field) << " " << error->reason.view()};
  }
  return std::nullopt;
}

[[nodiscard]] inline std::optional<LoadError> load_level(Level& level, const Bytes& bytes) {
  return load_level(level, bytes.data(), bytes.size());
}

}  // namespace aimstep
