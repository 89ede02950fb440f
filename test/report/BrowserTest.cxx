#include "Results.h"
#include "report/BatchIndex.h"
#include "support/Program.h"

#include <nlohmann/json.hpp>

using namespace voxclass;
using Json = nlohmann::json;
using testing::HasSubstr;
using testing::Not;

namespace
{
/** Opens pages in headless Chromium. */
class Browser : public testing::Test
{
protected:
  void
  SetUp() override
  {
    std::istringstream folders(std::getenv("PATH") == nullptr ? "" : std::getenv("PATH"));
    for (std::string folder; m_Chromium.empty() && std::getline(folders, folder, ':');)
    {
      m_Chromium = std::filesystem::exists(folder + "/chromium") ? folder + "/chromium" : "";
    }
    if (m_Chromium.empty())
    {
      GTEST_SKIP() << "No chromium on PATH";
    }
  }

  /** What the body of an async function returns once the page has drawn itself. */
  Json
  Evaluate(const std::string & page, const std::string & script) const
  {
    const Scratch run;
    const std::string probe = run.Write("probe.html",
                                        m_Scratch.Read(page) + R"(<script>
      const all = (selector) => [...document.querySelectorAll(selector)], texts = (selector) => all(selector).map((node) => node.textContent);
      const enter = (input, value) => { input.value = value; input.dispatchEvent(new Event("input")); };
      const pixel = (canvas, x, y) => [...canvas.getContext("2d").getImageData(x * canvas.width, y * canvas.height, 1, 1).data].slice(0, 3);
      (async () => { if (typeof drawn !== "undefined") await drawn; )" +
                                          script + R"( })()
        .catch((error) => String(error.stack)).then((result) => console.log(`RESULT${JSON.stringify(result)}END`));</script>)");
    std::vector<std::string> arguments{ m_Chromium,
                                        "--headless",
                                        "--disable-gpu",
                                        "--disable-quic",
                                        "--no-first-run",
                                        "--disable-background-networking",
                                        "--disable-component-update",
                                        "--disable-sync",
                                        "--host-resolver-rules=MAP * ~NOTFOUND",
                                        "--window-size=1200,900",
                                        "--user-data-dir=" + run / "profile",
                                        "--enable-logging",
                                        "--log-file=" + run / "log",
                                        "file://" + probe };
    if (geteuid() == 0)
    {
      arguments.emplace_back("--no-sandbox");
    }
    Program chromium(arguments, { "HOME=" + run.Folder() });
    std::string log;
    const auto hasResult = [&] {
      log = std::filesystem::exists(run / "log") ? run.Read("log") : "";
      return log.find("END\"") != std::string::npos;
    };
    EXPECT_TRUE(WaitUntil(hasResult, std::chrono::milliseconds(50)));
    chromium.Signal(SIGTERM);
    const Outcome outcome = chromium.Wait();
    EXPECT_THAT(log,
                testing::AllOf(
                  Not(HasSubstr("Uncaught")), Not(HasSubstr("Content Security Policy")), Not(HasSubstr("Error: <"))));
    const std::size_t start = log.find("\"RESULT");
    if (start == std::string::npos)
    {
      throw std::runtime_error("The page gave no result. " + log + outcome.err);
    }
    return Json::parse(log.substr(start + 7, log.find("END\"") - start - 7));
  }

  Scratch m_Scratch;
  std::string m_Chromium;
};

TEST_F(Browser, ShowsThePatientInTrueProportionsWhateverTheVoxelOrder)
{
  // 60 x 80 x 40 mm, stored from the head down, right to left, then back to front. Red is left, anterior and superior.
  const Grid grid{
    3, { {}, { 20, 60, 20 } }, { 2, 1, 4 }, { -29.5, 38, 19 }, { { { 0, 1, 0 }, { 0, 0, -1 }, { -1, 0, 0 } } }
  };
  const auto label = [&](const Index & v) {
    const Point point = PointOf(grid, v);
    return point[0] > 0 && point[1] < 0 && point[2] > 0 ? 2 : 1;
  };
  WriteResults(Reproducing(grid, label),
               { "", m_Scratch / "r.html", "" },
               { { { 1, { "rest", { { 0, 0, 1 } } } }, { 2, { Markup, { { 1, 0, 0 } } } } }, { Markup, { Markup } } });
  const Json seen = Evaluate("r.html", R"(
    const canvases = all(".picture canvas"), sliders = all(".plane input"), opacity = all("#opacity")[0];
    const red = () => canvases.map((canvas) => [[.25, .25], [.75, .25], [.25, .75], [.75, .75]].map(([x, y]) => +(pixel(canvas, x, y) == "255,0,0")).join(""));
    enter(opacity, 1);
    [3, 16, 50].forEach((value, which) => enter(sliders[which], value));
    const through = red();
    enter(sliders[0], 15);
    const below = red()[0];
    enter(opacity, 0);
    const boxes = canvases.map((canvas) => canvas.getBoundingClientRect());
    return { through, below, bright: pixel(canvases[1], .75, .25), dark: pixel(canvases[1], .25, .75), letters: texts(".picture"), title: document.title,
      sizes: boxes.flatMap((box) => [box.width, box.height]).map((length) => Math.round(60 * length / boxes[0].width)),
      names: [texts(".legend span")[1], texts("#classes td.text")[1], texts("#command")[0], texts("section li")[0].trim()], images: all("img").length };)");
  ASSERT_TRUE(seen.is_object()) << seen;
  EXPECT_EQ(seen["through"], Json({ "0100", "0100", "1000" }));
  EXPECT_EQ(seen["below"], "0000");
  EXPECT_EQ(seen["letters"], Json({ "RLAP", "RLSI", "APSI" }));
  EXPECT_EQ(seen["sizes"], Json({ 60, 80, 60, 40, 80, 40 }));
  EXPECT_GT(seen["bright"][2], 240);
  EXPECT_LT(seen["dark"][2], 40);
  EXPECT_EQ(seen["names"], Json({ Markup, Markup, Markup, Markup }));
  EXPECT_EQ(seen["title"], "Segmentation report");
  EXPECT_EQ(seen["images"], 0);
}

TEST_F(Browser, DrawsConfidenceBiasDensitiesAndBoundariesThatFitTheData)
{
  WriteResults(Segmenter(RecipeOf(Method::Mixture), SubjectOf(MakePhantom({ { 48, 48, 48 }, 0.03, 0.2 })), {}),
               { "", m_Scratch / "r.html", "" });
  const Json seen = Evaluate("r.html", R"(
    const pictures = all(".bar button").map((button) => (button.click(), all(".picture canvas")[0].toDataURL()));
    const { histograms: [histogram], plots: [plot], viewer } = JSON.parse(texts("#data")[0]);
    const bars = await unpackHeights(histogram.bars), curves = await unpackHeights(histogram.curves), regions = await inflate(plot.regions, Uint16Array);
    const peak = (values) => histogram.range[0] + (histogram.range[1] - histogram.range[0]) * values.indexOf(Math.max(...values)) / values.length;
    const cell = (axis, row, cells) => Math.floor(plot.axes[axis].points[row] / 1000 * cells);
    const agreeing = plot.classes.filter((number, row) => number === regions[cell(1, row, regions.length / plot.width) * plot.width + cell(0, row, plot.width)]);
    return { views: texts(".bar button"), distinct: new Set(pictures).size, marks: [".bars", "polyline", ".dots", "svg image"].map((kind) => all(kind).length),
      misfit: bars.map((values, which) => values.reduce((sum, value, bin) => sum + Math.abs(value - curves[which][Math.round((bin + .5) / values.length * 199)]), 0)).reduce((a, b) => a + b),
      total: bars.flat().reduce((a, b) => a + b), peaks: [bars, curves].map((series) => series.map(peak)), agreement: agreeing.length / plot.classes.length, gain: viewer.gain };)");
  ASSERT_TRUE(seen.is_object()) << seen;
  EXPECT_EQ(seen["views"], Json({ "Labels", "Confidence", "Bias field" }));
  EXPECT_EQ(seen["distinct"], 3);
  EXPECT_EQ(seen["marks"], Json({ 3, 3, 3, 1 }));
  EXPECT_NEAR(seen["total"], 100, 0.5);
  EXPECT_LT(seen["misfit"], 20) << "The percent of the voxels by which bars and curves differ.";
  for (int position = 0; position < 3; ++position)
  {
    EXPECT_NEAR(seen["peaks"][1][position], seen["peaks"][0][position], 40); // Tissues are 250 or more apart.
  }
  EXPECT_GT(seen["agreement"], 0.9);
  EXPECT_NEAR(seen["gain"][1].get<double>() / seen["gain"][0].get<double>(), 1.2 / 0.8, 0.15);
}

TEST_F(Browser, ShowsCostlyConfidenceInSomeSlicesAsItWouldInAll)
{
  const Phantom phantom = MakePhantom({ { 100, 100, 100 }, 0.1 });
  Subject subject = SubjectOf(phantom);
  subject.training = InMemory(phantom.scribbles);
  const Segmenter segmenter(RecipeOf(Method::KNN), subject, {});
  voxclass::Segmented run;
  run.layers = 30;
  ASSERT_FALSE(WriteResults(segmenter, { "", m_Scratch / "r.html", "" }, run).confidence);
  const Json seen = Evaluate("r.html", R"js(
    all(".bar button")[1].click();
    const readings = [20, 31, 32, 45].map((value) => (enter(all(".plane input")[2], value), texts(".readout")[0]));
    return { readings, closeCalls: parseFloat(texts(".tile b")[1]), caption: texts("figcaption")[0] };)js");
  ASSERT_TRUE(seen.is_object()) << seen;
  EXPECT_THAT(seen["caption"].get<std::string>(), HasSubstr("only in some slices"));

  const Box & box = phantom.grid.extent;
  const Outputs all{ Volume::Allocate(box, { Scalar::UInt8 }), {}, Volume::Allocate(box, { Scalar::Float32 }), {}, {} };
  segmenter.Segment(box, all, {});
  for (const auto & reading : seen["readings"].get<std::vector<std::string>>())
  {
    Index voxel;
    std::string word;
    std::istringstream(reading) >> word >> voxel[0] >> word >> voxel[1] >> word >> voxel[2];
    EXPECT_NEAR(std::stod(reading.substr(reading.rfind(' '))), *all.confidence.At<float>(voxel), 0.026)
      << reading; // Steps of 0.05.
  }
  const float * confidence = all.confidence.At<float>({});
  const double close =
    std::count_if(confidence, confidence + box.Count(), [](float value) { return value > 0 && value < 0.7F; });
  EXPECT_NEAR(seen["closeCalls"],
              100 * close /
                std::count(phantom.mask.At<std::uint8_t>({}), phantom.mask.At<std::uint8_t>({}) + box.Count(), 1),
              0.5);
}

TEST_F(Browser, TheIndexOfAThousandCasesPutsTroubleOnTopAndSorts)
{
  const std::string report = m_Scratch / "a b#1/é.html";
  WriteResults(Segmenter(RecipeOf(Method::KMeans), SubjectOf(MakePhantom({ { 64, 64, 1 } })), {}), { "", report, "" });
  std::vector<IndexCase> cases;
  cases.reserve(1000);
  for (int number = 0; number < 1000; ++number)
  {
    cases.push_back({ Text("case", number),
                      "",
                      report,
                      3,
                      { { 1, "CSF", 0, 95 + number * 37 % 1000 / 100.0 }, { 2, Markup, 0, 600 } } });
  }
  cases[400].classes[0].size = 9;
  cases[500].classes[1].size = 700;
  cases[700] = { Markup, Markup, report, 3, {} };
  WriteBatchIndex(m_Scratch / "index.html", cases, "voxclass batch");
  EXPECT_LT(m_Scratch.Read("index.html").size(), 6'000'000);
  const Json seen = Evaluate("index.html", R"js(
    const names = () => all("tbody tr:not([hidden])").map((row) => row.cells[1].textContent);
    const ends = () => [names()[0], names().at(-1)];
    const top = names().slice(0, 4), picture = all("img")[0];
    await picture.decode();
    const orders = [2, 2, 0, 0].map((column) => (all("th button")[column].click(), ends()));
    enter(all("#filter")[0], "OUTLIER");
    return { top, orders, filtered: names(), width: picture.naturalWidth, pictures: all("img").length,
      link: all("a")[0].getAttribute("href"), tiles: texts(".tile b"), title: document.title };)js");
  ASSERT_TRUE(seen.is_object()) << seen;
  EXPECT_EQ(seen["top"], Json({ Markup, "case400", "case500", "case0" }));
  EXPECT_EQ(seen["orders"],
            Json(std::vector<std::vector<std::string>>{
              { "case400", Markup }, { "case27", Markup }, { Markup, "case999" }, { "case999", Markup } }));
  EXPECT_EQ(seen["filtered"], Json::array({ "case500", "case400" }));
  EXPECT_EQ(seen["width"], 96);
  EXPECT_EQ(seen["pictures"], 999);
  EXPECT_EQ(seen["link"], "a%20b%231/%c3%a9.html");
  EXPECT_EQ(seen["tiles"], Json({ "1,000", "1", "2" }));
  EXPECT_EQ(seen["title"], "Batch report");
}
} // namespace
