#include "Fuzzer.h"

#include "batch/Workers.h"
#include "support/Scratch.h"
#include "voxclass/Error.h"

#include <gtest/gtest.h>
#include <sys/resource.h>

#include <random>

namespace
{
using namespace std::string_literals;

int
Setting(const char * name, int usual)
{
  const char * text = std::getenv(name);
  return text != nullptr ? std::stoi(text) : usual;
}

long
PeakMebibytes()
{
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss / 1024;
}

/** Changes one thing at or near `at`. Edits that keep the length are what gets past the first checks of binary formats.
 */
void
Damage(std::string & bytes, std::size_t at, std::mt19937 & random)
{
  static const std::vector<std::string> numbers{
    "0",    "1",     "2",      "3",   "-1",  "7",    "255", "65536", "2147483647", "4294967296", "-9223372036854775808",
    "1e38", "1e308", "1e-320", "0.5", "nan", "null", "[]",  ""
  };
  static const std::vector<std::string> patterns{
    "\0"s, "\1"s, "\xFF", "\0\0\0\0"s, "\xFF\xFF\xFF\xFF", "\xFF\xFF\xFF\x7F", "\0\0\xC0\x7F"s, "\"", "\n", ",", ";",
    "\\",  "#",   "-",    "e9"
  };
  const std::size_t length = 1 + random() % 40;
  const std::size_t digit = bytes.find_first_of("0123456789", at);
  const std::size_t line = bytes.find_last_of("\n,", at) + 1;
  const std::string & pattern = patterns[random() % patterns.size()];
  switch (random() % 12)
  {
    case 0:
      bytes.resize(at);
      break;
    case 1:
      bytes.erase(at, length);
      break;
    case 2:
      bytes.insert(at, bytes.substr(random() % bytes.size(), length));
      break;
    case 3:
      bytes.erase(line, bytes.find_first_of("\n,", line) + 1 - line);
      break;
    case 4:
    case 5:
    case 6:
      if (digit != std::string::npos)
      {
        bytes.replace(digit, bytes.find_first_not_of("0123456789.", digit) - digit, numbers[random() % numbers.size()]);
      }
      break;
    case 7:
      if (digit != std::string::npos)
      {
        bytes[digit] = static_cast<char>('0' + random() % 10);
      }
      break;
    case 8:
    case 9:
      bytes.replace(at, pattern.size(), pattern);
      break;
    default:
      bytes[at] = static_cast<char>(bytes[at] ^ 1 << random() % 8);
  }
}

/** The first rounds give the samples as they are. */
std::string
Mutant(const std::vector<Sample> & samples, std::size_t round)
{
  const Sample & sample = samples[round % samples.size()];
  std::seed_seq seed{ Setting("VOXCLASS_FUZZ_SEED", 0), static_cast<int>(round) };
  std::mt19937 random(seed);
  std::string bytes = sample.bytes;
  for (std::size_t edits = round < samples.size() ? 0 : 1 + random() % 3; edits > 0 && !bytes.empty(); --edits)
  {
    Damage(bytes, random() % std::min(bytes.size(), sample.header), random);
  }
  return bytes;
}
} // namespace

void
Fuzz(const std::vector<Sample> & samples, int rounds, const std::function<void(const std::string &)> & read)
{
  const Scratch scratch;
  const auto attempt = [&](std::size_t round, int) {
    const std::string path =
      scratch.Write(voxclass::Text(round, samples[round % samples.size()].name), Mutant(samples, round));
    const long before = PeakMebibytes();
    std::string refusal;
    try
    {
      read(path);
    }
    catch (const voxclass::Error & error)
    {
      refusal = error.what();
    }
    std::filesystem::remove(path);
    if (const long taken = PeakMebibytes() - before; taken > 200)
    {
      throw std::length_error(voxclass::Text("A small file took ", taken, " MiB of memory."));
    }
    return refusal;
  };
  int refused = 0;
  constexpr unsigned hangSeconds = 60;
  const std::size_t count = samples.size() + rounds * Setting("VOXCLASS_FUZZ_SCALE", 1);
  RunInWorkers(
    count, voxclass::batch::WorkerLimits{ 1, 1, hangSeconds }, attempt, [&](std::size_t round, const auto & end) {
      refused += !end.text.empty();
      if (end.failed || (round < samples.size() && !end.text.empty()))
      {
        const std::string kept =
          voxclass::Text(testing::TempDir(), "fuzz-", round, '-', samples[round % samples.size()].name);
        std::ofstream(kept, std::ios::binary) << Mutant(samples, round);
        ADD_FAILURE() << kept << ": " << end.text;
      }
    });
  EXPECT_GT(refused, 0) << "The damage does not reach the parser.";
  EXPECT_LT(refused, count - samples.size()) << "No damaged copy gets past the first checks.";
}
