//! The verdicts as JUnit XML: a suite for each file, and a test for each promise.

use super::phrases;
use crate::{
    analysis::check::{Check, Checked, TestResult, Verdict},
    report::printable,
};
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

/// The check as JUnit XML, in which undecided tests, and new and renamed scenarios, are skipped ones.
/// `command` gives what reproduces one file's result.
pub fn check_as_junit(check: &Check, command: &dyn Fn(&Checked) -> String) -> String {
    let mut report = Report::new("doomdie check");
    for checked in &check.files {
        let mut tests: Vec<_> = checked.results.iter().map(|result| test(result, checked, command)).collect();
        if let Err(problem) = &checked.scenario {
            let lines: Vec<_> = problem.lines().map(str::to_owned).collect();
            tests.push(unsuccessful("scenario", TestCaseStatus::non_success(NonSuccessKind::Error), &lines));
        }
        tests.extend(phrases::lost_figures(checked).map(untested));
        let notices = phrases::notices(check, checked);
        if !notices.is_empty() {
            tests.push(unsuccessful("notices", TestCaseStatus::skipped(), &notices));
        }
        report.add_test_suite(suite(&checked.file.to_string_lossy(), tests));
    }
    for name in check.lost_scenarios() {
        report.add_test_suite(suite(name, vec![untested(phrases::missing(name))]));
    }
    report.to_string().expect("printable text can be written to memory")
}

fn untested(message: String) -> TestCase {
    unsuccessful("baseline", TestCaseStatus::non_success(NonSuccessKind::Failure), &[message])
}

fn suite(file: &str, mut tests: Vec<TestCase>) -> TestSuite {
    let mut suite = TestSuite::new(printable(file));
    tests.iter_mut().for_each(|test| _ = test.set_classname(printable(file)));
    suite.add_test_cases(tests);
    suite
}

fn test(result: &TestResult, checked: &Checked, command: &dyn Fn(&Checked) -> String) -> TestCase {
    let kind = if result.promise.is_of_drift() { " (baseline)" } else { "" };
    let name = printable(&phrases::subject(&result.promise)) + kind;
    let status = match result.verdict {
        Verdict::Pass => return TestCase::new(name, TestCaseStatus::success()),
        Verdict::Undecided => TestCaseStatus::skipped(),
        Verdict::Fail | Verdict::Error => TestCaseStatus::non_success(NonSuccessKind::Failure),
    };
    let mut lines = vec![phrases::placed_sentence(result)];
    lines.extend(phrases::changed_inputs(checked));
    lines.push(format!("To reproduce: {}", command(checked)));
    unsuccessful(&name, status, &lines)
}

/// The first line is the message, and all of them the description.
fn unsuccessful(name: &str, mut status: TestCaseStatus, lines: &[String]) -> TestCase {
    let lines: Vec<_> = lines.iter().map(|line| printable(line)).collect();
    status.set_message(lines.first().cloned().unwrap_or_default()).set_description(lines.join("\n"));
    TestCase::new(name, status)
}
