#ifndef voxclass_test_batch_Study_h
#define voxclass_test_batch_Study_h

#include "io/ImageWriter.h"
#include "support/CommandLine.h"
#include "support/WriteImage.h"
#include "tables/CsvReader.h"
#include "voxclass/Error.h"
#include "voxclass/Phantom.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace voxclass
{
/** Small phantoms in a scratch folder, and the program run on them. */
class Study : public testing::Test
{
protected:
  static Phantom
  Head(int seed, std::int64_t size = 20)
  {
    PhantomOptions options;
    options.size = { size, size, size };
    options.seed = seed;
    return MakePhantom(options);
  }

  void
  AddScans(const Words & names)
  {
    for (const std::string & name : names)
    {
      const Phantom head = Head(++m_Seed);
      WriteImage(m_Scratch / name, head.grid, head.t1);
    }
  }

  /** The arguments for k-means from `input` to the folder `output`, both in the scratch folder. */
  Words
  Command(const std::string & input, const Words & options = {}, const std::string & output = "out") const
  {
    return Words{ VOXCLASS_PROGRAM, "batch", m_Scratch / input, "-o", m_Scratch / output, "--method", "kmeans" } +
           options;
  }

  Outcome
  Batch(const std::string & input, const Words & options = {}, const std::string & output = "out") const
  {
    return RunProgram(Command(input, options, output));
  }

  /** Runs a batch that must succeed, and tells how many cases it segmented. */
  int
  Segmented(const std::string & input, Words options = {}, const std::string & output = "out") const
  {
    options.emplace_back("--json");
    const Outcome run = Batch(input, options, output);
    EXPECT_EQ(run.status, 0) << run.err;
    return nlohmann::json::parse(run.out).at("segmented");
  }

  /** The given columns of each row of a table, joined by spaces, without immediate repeats. */
  Words
  Columns(const Words & names, const std::string & table = "out/summary.csv") const
  {
    const std::string text = m_Scratch.Read(table);
    CsvReader reader(text, ',', table);
    const Words header = reader.Next().value().cells;
    Words rows;
    while (const auto row = reader.Next())
    {
      std::string line;
      for (const std::string & name : names)
      {
        line += (line.empty() ? "" : " ") + row->Cell(std::find(header.begin(), header.end(), name) - header.begin());
      }
      rows.push_back(line);
    }
    rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
    return rows;
  }

  bool
  Exists(const std::string & name) const
  {
    return std::filesystem::exists(m_Scratch / name);
  }

  Scratch m_Scratch;
  int m_Seed = 0;
};
} // namespace voxclass

#endif
