// Emacs's module API as C++: a Lisp signal or throw becomes an exception.
#pragma once

#include <emacs-module.h>

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace asm_blox {

// Valid only until the call from Lisp returns.
using Lisp = emacs_value;

// Lisp has signalled or thrown. Emacs carries that on when the call returns.
struct PendingExit {};

// An ASCII name.
struct Symbol {
  std::string_view name;
};

// The names are in the order of the enumeration.
template <typename Enum>
Symbol symbol_for(Enum value, std::initializer_list<std::string_view> names) {
  return {names.begin()[static_cast<std::size_t>(value)]};
}

class Env {
 public:
  explicit Env(emacs_env* env) : env_(env) {}

  emacs_env* raw() const { return env_; }

  Lisp make(Lisp value) const { return value; }
  Lisp make(Symbol symbol) const;
  Lisp make(std::string_view text) const;
  Lisp make(std::integral auto number) const {
    return checked(env_->make_integer(env_, static_cast<std::intmax_t>(number)));
  }
  Lisp nil() const { return make(Symbol{"nil"}); }

  Lisp apply(Lisp function, std::span<const Lisp> arguments) const;
  Lisp apply(std::string_view function, std::span<const Lisp> arguments) const {
    return apply(make(Symbol{function}), arguments);
  }

  template <typename... Arguments>
  Lisp call(std::string_view function, const Arguments&... arguments) const {
    return apply(function, std::initializer_list<Lisp>{make(arguments)...});
  }

  // A vector of what `convert` makes of each item.
  template <typename Items, typename Convert>
  Lisp vector(const Items& items, const Convert& convert) const {
    std::vector<Lisp> values;
    values.reserve(static_cast<std::size_t>(std::distance(items.begin(), items.end())));
    for (const auto& item : items) values.push_back(make(convert(item)));
    return apply("vector", values);
  }

  template <typename Items>
  Lisp vector(const Items& items) const {
    return vector(items, [](const auto& item) { return item; });
  }

  bool is_nil(Lisp value) const { return !env_->is_not_nil(env_, value); }
  bool is(Lisp value, std::string_view name) const {
    return env_->eq(env_, value, make(Symbol{name}));
  }
  bool has_type(Lisp value, std::string_view type) const {
    return is(checked(env_->type_of(env_, value)), type);
  }

  // These signal an `asm-blox-error` that names `what` was expected, unless they find it.
  std::int64_t integer(Lisp value, std::int64_t least, std::int64_t most,
                       std::string_view what) const;
  std::string string(Lisp value, std::string_view what) const;
  std::vector<Lisp> items(Lisp vector, std::size_t most, std::string_view what) const;
  [[noreturn]] void reject(Lisp value, std::string_view what) const;

  // Lets C-g in. Any Lisp may run meanwhile.
  void poll() const;

  template <typename T>
  T checked(T result) const {
    if (env_->non_local_exit_check(env_) != emacs_funcall_exit_return) throw PendingExit{};
    return result;
  }

 private:
  bool clear_exit() const;

  emacs_env* env_;
};

// Builds a plist.
class Plist {
 public:
  explicit Plist(Env env) : env_(env) {}

  template <typename T>
  Plist& add(std::string_view key, const T& value) {
    items_.push_back(env_.make(Symbol{key}));
    items_.push_back(env_.make(value));
    return *this;
  }

  template <typename T>
  Plist& add(std::string_view key, const std::optional<T>& value) {
    return value ? add(key, *value) : *this;
  }

  Lisp done() const { return env_.apply("list", items_); }

 private:
  Env env_;
  std::vector<Lisp> items_;
};

// Reads a plist. A key whose value is nil counts as absent.
class Properties {
 public:
  Properties(Env env, Lisp plist, std::string_view what);

  std::optional<Lisp> find(std::string_view key) const;
  Lisp operator[](std::string_view key) const;
  std::int64_t integer(std::string_view key, std::int64_t least, std::int64_t most,
                       std::optional<std::int64_t> otherwise = std::nullopt) const;
  void allow_only(const std::vector<std::string>& keys) const;

 private:
  Env env_;
  Lisp plist_;
  std::string what_;
  std::vector<Lisp> items_;
};

}  // namespace asm_blox
