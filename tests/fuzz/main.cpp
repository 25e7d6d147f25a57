// libFuzzer's way in. The build defines FUZZ_TARGET.

#include <cstddef>
#include <cstdint>

#include "fuzz/targets.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  asm_blox::FUZZ_TARGET({reinterpret_cast<const char*>(data), size});
  return 0;
}
