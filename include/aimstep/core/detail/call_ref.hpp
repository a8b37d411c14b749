#pragma once

namespace aimstep::detail {

template <class Signature>
class CallRef;

/// Refers to something callable, which must outlive it.
template <class Result, class... Arguments>
class CallRef<Result(Arguments...)> {
 public:
  template <class Callable>
  explicit CallRef(const Callable* callable)
      : callable_(callable), call_([](const void* erased, Arguments... arguments) -> Result {
          return (*static_cast<const Callable*>(erased))(arguments...);
        }) {}

  Result operator()(Arguments... arguments) const { return call_(callable_, arguments...); }

 private:
  const void* callable_;
  Result (*call_)(const void*, Arguments...);
};

}  // namespace aimstep::detail
