#include "emacs/env.h"

#include <algorithm>

#include "base/limits.h"
#include "base/text.h"

namespace asm_blox {

Lisp Env::make(Symbol symbol) const {
  return checked(env_->intern(env_, std::string(symbol.name).c_str()));
}

Lisp Env::make(std::string_view text) const {
  // A library's message may quote half of a character.
  const std::string valid = encode_utf8(decode_utf8(text));
  return checked(env_->make_string(env_, valid.c_str(), std::ssize(valid)));
}

Lisp Env::apply(Lisp function, std::span<const Lisp> arguments) const {
  return checked(
      env_->funcall(env_, function, std::ssize(arguments), const_cast<Lisp*>(arguments.data())));
}

bool Env::clear_exit() const {
  const bool pending = env_->non_local_exit_check(env_) != emacs_funcall_exit_return;
  env_->non_local_exit_clear(env_);
  return pending;
}

std::int64_t Env::integer(Lisp value, std::int64_t least, std::int64_t most,
                          std::string_view what) const {
  const std::intmax_t number = env_->extract_integer(env_, value);
  if (clear_exit() || number < least || number > most) {
    reject(value, concat(what, ", an integer from ", least, " to ", most));
  }
  return number;
}

std::string Env::string(Lisp value, std::string_view what) const {
  if (!has_type(value, "string")) reject(value, concat(what, ", a string"));
  if (env_->extract_integer(env_, call("string-bytes", value)) > kFileBytes) {
    reject(call("substring", value, 0, 20), concat(what, " of at most ", kFileBytes, " bytes"));
  }
  std::ptrdiff_t size = 1;
  env_->copy_string_contents(env_, value, nullptr, &size);
  std::string text(static_cast<std::size_t>(size), '\0');
  env_->copy_string_contents(env_, value, text.data(), &size);
  text.pop_back();
  if (clear_exit() || !is_utf8(text)) reject(value, concat(what, " in Unicode, with no raw bytes"));
  return text;
}

std::vector<Lisp> Env::items(Lisp vector, std::size_t most, std::string_view what) const {
  if (!has_type(vector, "vector")) reject(vector, concat(what, ", a vector"));
  const std::ptrdiff_t size = checked(env_->vec_size(env_, vector));
  if (static_cast<std::size_t>(size) > most) {
    reject(vector, concat(what, ", a vector of at most ", most, " items"));
  }
  std::vector<Lisp> items;
  items.reserve(static_cast<std::size_t>(size));
  for (std::ptrdiff_t i = 0; i < size; ++i)
    items.push_back(checked(env_->vec_get(env_, vector, i)));
  return items;
}

void Env::reject(Lisp value, std::string_view what) const {
  call("asm-blox--check", value, Symbol{"ignore"}, what);
  throw PendingExit{};
}

void Env::poll() const { checked(env_->process_input(env_)); }

Properties::Properties(Env env, Lisp plist, std::string_view what)
    : env_(env), plist_(plist), what_(what) {
  constexpr std::size_t kLongestPlist = 1000;
  if (env.is_nil(env.call("proper-list-p", plist))) env.reject(plist, concat(what, ", a plist"));
  items_ = env.items(env.call("vconcat", plist), kLongestPlist, what);
  if (items_.size() % 2 != 0) env.reject(plist, concat(what, " with a value for each key"));
}

std::optional<Lisp> Properties::find(std::string_view key) const {
  for (std::size_t i = 0; i < items_.size(); i += 2) {
    if (!env_.is(items_[i], key)) continue;
    if (env_.is_nil(items_[i + 1])) break;
    return items_[i + 1];
  }
  return std::nullopt;
}

Lisp Properties::operator[](std::string_view key) const {
  const std::optional<Lisp> value = find(key);
  if (!value) env_.reject(plist_, concat(what_, " with ", key));
  return *value;
}

std::int64_t Properties::integer(std::string_view key, std::int64_t least, std::int64_t most,
                                 std::optional<std::int64_t> otherwise) const {
  if (otherwise && !find(key)) return *otherwise;
  return env_.integer((*this)[key], least, most, key);
}

void Properties::allow_only(const Names& keys) const {
  for (std::size_t i = 0; i < items_.size(); i += 2) {
    const auto is_this = [&](const std::string& key) { return env_.is(items_[i], key); };
    if (std::none_of(keys.begin(), keys.end(), is_this))
      env_.reject(items_[i], enumerate(keys, "or"));
  }
}

}  // namespace asm_blox
