// The numbers behind a glTF accessor. tinygltf checks none of its offsets.
#pragma once

#include <fmt/format.h>
#include <tiny_gltf.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "aimstep/core/vector.hpp"
#include "aimstep/io/result.hpp"

namespace aimstep::io::detail {

/// Null if there is no such item.
template <class Item>
const Item* item_at(const std::vector<Item>& items, int index) {
  const auto place = static_cast<std::size_t>(index);
  return index >= 0 && place < items.size() ? &items[place] : nullptr;
}

inline Problem no_such(const char* kind, int index) {
  return problem(fmt::format("it refers to {} {}, which it does not have", kind, index));
}

class GltfAccessor {
 public:
  enum class Use : std::uint8_t { indices, positions };

  static Result<GltfAccessor> open(const tinygltf::Model& model, int index, Use use) {
    const tinygltf::Accessor* given = item_at(model.accessors, index);
    if (given == nullptr) return no_such("accessor", index);
    GltfAccessor accessor(*given);
    if (const char* cause = accessor.find_bytes(model, use)) {
      return problem(fmt::format("accessor {} {}", index, cause));
    }
    return accessor;
  }

  std::size_t size() const { return given_->count; }

  std::uint32_t index(std::size_t i) const { return word(element(i), width_); }

  /// It may not be finite.
  Vec3<float> position(std::size_t i) const {
    const unsigned char* bytes = element(i);
    if (bytes == nullptr) return {};
    return {number(bytes), number(bytes + width_), number(bytes + 2 * width_)};
  }

 private:
  struct Elements {
    const unsigned char* first = nullptr;  ///< null for zeros
    std::size_t stride = 0;

    const unsigned char* operator[](std::size_t i) const { return first + i * stride; }
  };

  explicit GltfAccessor(const tinygltf::Accessor& given)
      : given_(&given), width_(width_of(given.componentType)) {}

  static bool is_unsigned(int type) {
    return type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE ||
           type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT ||
           type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
  }

  static std::size_t width_of(int type) {
    return static_cast<std::size_t>(
        tinygltf::GetComponentSizeInBytes(static_cast<std::uint32_t>(type)));
  }

  static std::uint32_t word(const unsigned char* bytes, std::size_t width) {
    std::uint32_t value = 0;
    for (std::size_t i = 0; bytes != nullptr && i < width; ++i) {
      value |= std::uint32_t{bytes[i]} << 8 * i;
    }
    return value;
  }

  /// Nothing if they are not all within the view, and the view within its buffer.
  static std::optional<Elements> elements_in(const tinygltf::Model& model, int view_index,
                                             std::size_t offset, std::size_t count,
                                             std::size_t size) {
    const tinygltf::BufferView* view = item_at(model.bufferViews, view_index);
    const tinygltf::Buffer* buffer = view ? item_at(model.buffers, view->buffer) : nullptr;
    if (buffer == nullptr) return std::nullopt;
    const auto fits = [](std::size_t start, std::size_t length, std::size_t room) {
      return start <= room && length <= room - start;
    };
    const std::size_t stride = view->byteStride != 0 ? view->byteStride : size;
    if (count == 0) return Elements{};
    if (!fits(view->byteOffset, view->byteLength, buffer->data.size()) ||
        !fits(offset, size, view->byteLength) ||
        count - 1 > (view->byteLength - offset - size) / stride) {
      return std::nullopt;
    }
    return Elements{buffer->data.data() + view->byteOffset + offset, stride};
  }

  /// Returns what is wrong, or null.
  const char* find_bytes(const tinygltf::Model& model, Use use) {
    const char* const outside = "reaches outside its buffer";
    const int type = given_->componentType;
    if (use == Use::indices && (given_->type != TINYGLTF_TYPE_SCALAR || !is_unsigned(type))) {
      return "holds indices, which must be unsigned scalars";
    }
    if (use == Use::positions && (given_->type != TINYGLTF_TYPE_VEC3 ||
                                  (type != TINYGLTF_COMPONENT_TYPE_FLOAT && width_ > 2))) {
      return "holds positions, which must be VEC3 of floats, shorts or bytes";
    }
    const std::size_t bytes = use == Use::positions ? 3 * width_ : width_;
    if (given_->bufferView != -1) {
      const auto dense = elements_in(model, given_->bufferView, given_->byteOffset, size(), bytes);
      if (!dense) return outside;
      if (dense->first != nullptr && dense->stride < bytes) return "has elements that overlap";
      dense_ = *dense;
    }

    const auto& sparse = given_->sparse;
    if (!sparse.isSparse) return nullptr;
    if (!is_unsigned(sparse.indices.componentType)) return "has sparse indices of a wrong type";
    const std::size_t width = width_of(sparse.indices.componentType);
    const auto count = static_cast<std::size_t>(sparse.count);
    const auto part = [&](const auto& where, std::size_t each) {
      const auto offset = static_cast<std::int64_t>(where.byteOffset);
      return elements_in(model, where.bufferView, static_cast<std::size_t>(offset), count, each);
    };
    const auto places = part(sparse.indices, width);
    const auto values = part(sparse.values, bytes);
    if (!places || !values) return outside;
    replacements_ = *values;
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint32_t place = word((*places)[i], width);
      if (place >= size() || (i > 0 && place <= replaced_.back())) {
        return "has sparse indices that are out of range or out of order";
      }
      replaced_.push_back(place);
    }
    return nullptr;
  }

  const unsigned char* element(std::size_t i) const {
    const auto found = std::lower_bound(replaced_.begin(), replaced_.end(), i);
    if (found == replaced_.end() || *found != i) return dense_[i];
    return replacements_[static_cast<std::size_t>(found - replaced_.begin())];
  }

  Real<float> number(const unsigned char* bytes) const {
    const std::uint32_t bits = word(bytes, width_);
    if (width_ == 4) return from_bits<float>(bits);
    const std::int32_t span = width_ == 1 ? 0x100 : 0x10000;
    const std::int32_t top = (is_unsigned(given_->componentType) ? span : span / 2) - 1;
    const auto whole = static_cast<std::int32_t>(bits);
    const Real<float> value = whole > top ? whole - span : whole;
    return given_->normalized ? maximum(value / top, -1) : value;
  }

  const tinygltf::Accessor* given_;
  std::size_t width_;  ///< of a component, in bytes
  Elements dense_;
  std::vector<std::uint32_t> replaced_;  ///< rising
  Elements replacements_;
};

}  // namespace aimstep::io::detail
