// What reads the artifacts of runs a second time: the search, and their identities.

#include "search/Search.h"
#include "snapshot/Identity.h"
#include "tests/support/Compare.h"
#include "tests/support/Logs.h"
#include "tests/support/Packing.h"
#include "tests/support/Registry.h"

#include <fmt/core.h>

using namespace flakescope;
using namespace flakescope::test;

namespace {

std::optional<RunIdentity> identityOf(const Snapshot& snapshot, std::string_view path) {
    return identify(snapshot.collection(), std::array{*snapshot.collection().runAt(path)}).at(0);
}

} // namespace

class RereadTest : public QObject {
    Q_OBJECT

private slots:
    void aSearchCoversEveryArtifact() {
        const LogFolder folder;
        for (const std::string run : {"1", "2"}) {
            folder.write(run + ".log", pytestDotsLog({"x", "y:fail"}) + (run == "1" ? "cold start\n" : ""));
            folder.write(run + ".xml", xmlReport("t.a", {"x", "y:fail"}));
        }
        const Snapshot snapshot = folder.snapshot();
        std::vector<RunId> unread;
        const auto search = [&] {
            QStringList places;
            for (const RunHits& hits :
                 searchLogs(snapshot.collection(), snapshot.runs(), {"cold", Query::Syntax::Plain}, {}, &unread))
                places << qs(
                    fmt::format("{} from {}", hits.count, snapshot.collection()[hits.run].placeOf(hits.location())));
            return places.join(", ");
        };
        QCOMPARE(search(), "2 from 1.log:6, 1 from 2.xml:3");
        QVERIFY(unread.empty());
        QVERIFY(QFile::remove(qs(folder.path("2.xml"))));
        QCOMPARE(search(), "2 from 1.log:6");
        QCOMPARE(unread, std::vector({RunId(1)}));
    }

    void anIdentityComesFromContentAlone() {
        const LogFolder folder;
        const std::string log = pytestDotsLog({"x"});
        const std::string xml = xmlReport("t.a", {"x"});
        folder.write("here/a.log", log);
        folder.write("here/a.xml", xml);
        folder.write("packed.zip", archived("zip", {{"b.xml", xml}, {"b.log.gz", compressed("gzip", log)}}));
        folder.write("other/a.log", log);
        folder.write("other/a.xml", xmlReport("t.a", {"y"}));
        const Snapshot snapshot = folder.snapshot();
        const RunIdentity here = identityOf(snapshot, "here/a.log").value();
        const RunIdentity other = identityOf(snapshot, "other/a.log").value();
        QVERIFY(here.run == identityOf(snapshot, "packed.zip/b.log.gz").value().run);
        QVERIFY(here.artifacts.at(0) == other.artifacts.at(0));
        QVERIFY(here.run != other.run);

        folder.write("here/a.xml", xml + '\n');
        QVERIFY(!identityOf(snapshot, "here/a.log"));
    }

    void theSessionsOfALogDiffer() {
        const LogFolder folder;
        folder.write("a.log", pytestDotsLog({"x"}) + pytestDotsLog({"x"}));
        const Snapshot snapshot = folder.snapshot({.splitSessions = true});
        QVERIFY(identityOf(snapshot, "a.log#1").value().run != identityOf(snapshot, "a.log#2").value().run);
    }
};

FLAKESCOPE_TEST(RereadTest)
#include "RereadTest.moc"
