//! The verdicts as JUnit XML: a suite for each file, and a test for each promise.

use super::phrases;
use crate::{
    analysis::check::{Check, Checked, Finding, Verdict},
    report::printable,
};
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

/// The check as JUnit XML, in which undecided tests, and new, missing and renamed scenarios, are skipped ones.
/// `command` gives what reproduces one file's result.
pub fn check_as_junit(check: &Check, command: &dyn Fn(&Checked) -> String) -> String {
    let mut report = Report::new("doomdie check");
    for checked in &check.files {
        let mut tests: Vec<_> =
            checked.findings.iter().map(|finding| test(finding, checked, command)).collect();
        if let Err(problem) = &checked.scenario {
            let lines: Vec<_> = problem.lines().map(str::to_owned).collect();
            tests.push(unsuccessful("scenario", TestCaseStatus::non_success(NonSuccessKind::Error), &lines));
        }
        let notices = phrases::notices(check, checked);
        if !notices.is_empty() {
            tests.push(unsuccessful("notices", TestCaseStatus::skipped(), &notices));
        }
        report.add_test_suite(suite(&checked.file.to_string_lossy(), tests));
    }
    for name in &check.missing {
        let notice = unsuccessful("notices", TestCaseStatus::skipped(), &[phrases::missing(check, name)]);
        report.add_test_suite(suite(name, vec![notice]));
    }
    report.to_string().expect("printable text can be written to memory")
}

fn suite(file: &str, mut tests: Vec<TestCase>) -> TestSuite {
    let mut suite = TestSuite::new(printable(file));
    tests.iter_mut().for_each(|test| _ = test.set_classname(printable(file)));
    suite.add_test_cases(tests);
    suite
}

fn test(finding: &Finding, checked: &Checked, command: &dyn Fn(&Checked) -> String) -> TestCase {
    let kind = if finding.promise.is_of_drift() { " (baseline)" } else { "" };
    let name = printable(&phrases::subject(&finding.promise)) + kind;
    let status = match finding.verdict {
        Verdict::Pass => return TestCase::new(name, TestCaseStatus::success()),
        Verdict::Undecided => TestCaseStatus::skipped(),
        Verdict::Fail | Verdict::Error => TestCaseStatus::non_success(NonSuccessKind::Failure),
    };
    let mut lines = vec![phrases::placed_sentence(finding)];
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
