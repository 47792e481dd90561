#!/bin/sh
# Makes the project of the README's hunt: a cache in C++ with GoogleTest, in a git repository of 32 commits.
# One of them brings a use after free, which ends one run in ten in a silent segfault: the one in which a string of
# random length takes the freed block. The branch "fix" mends it. It builds with make, g++ and libgtest-dev.
# Dates and names are fixed, so the commits always have the same ids.
set -eu

folder=${1:?usage: make-project.sh NEW_FOLDER}
mkdir "$folder"
cd "$folder"

export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
export GIT_AUTHOR_NAME=Demo GIT_AUTHOR_EMAIL=demo@example.org
export GIT_COMMITTER_NAME=Demo GIT_COMMITTER_EMAIL=demo@example.org
seconds=1767268800

commit() {
    seconds=$((seconds + 86400))
    git add --all
    GIT_AUTHOR_DATE="$seconds +0000" GIT_COMMITTER_DATE="$seconds +0000" git commit --quiet --message "$1"
}

# Each argument is NAME=KEY, and becomes a commit that adds a test.
add_key_tests() {
    for pair in "$@"; do
        cat >>cache_test.cpp <<END

TEST(Keys, ${pair%%=*}) {
    Cache cache;
    cache.put("${pair#*=}", "value");
    EXPECT_TRUE(cache.has("${pair#*=}"));
}
END
        commit "Test keys: ${pair%%=*}"
    done
}

git init --quiet --initial-branch=main
echo /cache_test >.gitignore

cat >Makefile <<'END'
cache_test: cache_test.cpp cache.h
	$(CXX) -std=c++17 -g -o $@ $< -lgtest_main -lgtest -pthread
END

cat >cache.h <<'END'
#pragma once
#include <map>
#include <memory>
#include <string>
#include <vector>

struct Account {
    long bytes = 0;
};

struct Entry {
    long bytes;
    long reads;
    Account* owner;
    std::string value;
};

class Cache {
public:
    void put(const std::string& key, const std::string& value) {
        const long bytes = value.size();
        entries_[key].reset(new Entry{bytes, 0, &account_, value});
        account_.bytes += bytes;
    }

    void evict(const std::string& key, const std::string& reason) {
        const Entry* entry = entries_.at(key).get();
        entry->owner->bytes -= entry->bytes;
        entries_.erase(key);
        journal_.push_back(reason);
    }

    bool has(const std::string& key) const { return entries_.count(key) != 0; }

private:
    Account account_;
    std::map<std::string, std::unique_ptr<Entry>> entries_;
    std::vector<std::string> journal_;
};
END

cat >cache_test.cpp <<'END'
#include "cache.h"
#include <gtest/gtest.h>
#include <random>

TEST(Eviction, TakesAnyReason) {
    std::random_device random;
    Cache cache;
    cache.put("user", "Ada");
    cache.evict("user", std::string(random() % 160, 'x'));
    EXPECT_FALSE(cache.has("user"));
}
END
commit "Add a cache"
git tag v1.0

add_key_tests Empty= Letter=a Word=user Upper=USER Mixed=User Digits=42 Negative=-1 Decimal=1.5 Dotted=a.b \
    Dashed=a-b Underscore=a_b Colon=user:1 Path=/a/b Space='a b' Tab='a\tb' Newline='a\nb' Comma=a,b

sed -i '/entry->owner/{h;d}; /journal_.push_back/G' cache.h
commit "Refund the owner only after the eviction"

add_key_tests Query='a?b=c' Percent=%20 Star='*' Hash='#1' Mail=a@example.org Brackets='[0]' Braces='{id}' \
    Quote="it's" Accent=café Greek=κλειδί Hex=0xff Date=2026-01-01 Version=v1.2.3

git switch --quiet --create fix
git checkout --quiet v1.0 -- cache.h
commit "Refund the owner before freeing the entry"
git switch --quiet main
