#ifndef voxclass_test_fuzz_Fuzzer_h
#define voxclass_test_fuzz_Fuzzer_h

#include <functional>
#include <string>
#include <vector>

struct Sample
{
  /** Its extension chooses the reader. */
  std::string name;
  std::string bytes;

  /** Only so many bytes from the start are changed. */
  std::size_t header = std::string::npos;
};

/** Gives `read` the path of each sample, which it must accept, and of `rounds` damaged copies. Those it may accept or
 * refuse with a voxclass::Error. Any other exception, a crash, a hang or a leap in memory fails the test and leaves the
 * file behind. VOXCLASS_FUZZ_SCALE multiplies the rounds, and VOXCLASS_FUZZ_SEED varies the damage. */
void
Fuzz(const std::vector<Sample> & samples, int rounds, const std::function<void(const std::string & path)> & read);

#endif
