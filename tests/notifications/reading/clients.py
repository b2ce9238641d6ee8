# ruff: noqa: RUF001, E501
"""How clients lay out a reply. Model-written from knowledge of them; none is a captured mail.

`{typed}` is what the person typed, `{prompt}` our mail as it is, and `{marked}` ours behind "> ".
"""

US = "Glacier Post <play@example.org>"
US_HTML = "Glacier Post &lt;play@example.org&gt;"
SUBJECT = "[Frozen Lake] Your move: Planning (turn 2)"


def above(*history):
    return "\n".join(["{typed}", "", *history, "", "{prompt}"])


PLAIN = {
    "Outlook, French": above(f"De\u00a0: {US}", "Envoyé\u00a0: mardi 10 mars 2026 09:14", "À\u00a0: Mira"),
    "Outlook, Dutch": above("Van: Glacier Post", "Verzonden: dinsdag 10 maart 2026 9:14", "Aan: Mira"),
    "Outlook, Swedish": above("Från: Glacier Post [mailto:play@example.org]", "Skickat: den 10 mars 2026 09:14"),
    "Outlook, Finnish": above("Lähettäjä: Glacier Post", "Lähetetty: tiistai 10. maaliskuuta 2026 9.14", f"Aihe: {SUBJECT}"),
    "Outlook, Japanese": above(f"差出人： {US}", "送信日時： 2026年3月10日 9:14", "宛先： Mira"),
    "Outlook, Chinese": above("发件人：Glacier Post", "发送时间：2026年3月10日 9:14", "收件人：Mira"),
    "Outlook, Hebrew": above(f"\u200fמאת: \u202a{US}\u202c", "\u200fנשלח: יום שלישי 10 מרץ 2026 09:14"),
    "Gmail, Arabic": above(f"\u202bفي الثلاثاء، ١٠ مارس ٢٠٢٦ في ٩:١٤ ص، كتب \u202a{US}\u202c\u200f:\u202c"),
    "QQ": above("发自我的iPhone", "------------------ 原始邮件 ------------------", f"发件人: {US};"),
    "163": above('在 2026-03-10 09:14:02，"Glacier Post" <play@example.org> 写道：'),
    "163, phone": above("---- 回复的原邮件 ----", f"| 发件人 | {US} |", "| 日期 | 2026年03月10日 09:14 |"),
    "Yandex": above("Отправлено из мобильной Яндекс Почты", f"10.03.2026, 09:14, {US}:"),
    "Mail.ru": above(f"вторник, 10 марта 2026 г., 09:14 +03:00 от {US}:"),
    "web.de, phone": above("Diese Nachricht wurde von meinem Mobiltelefon gesendet.", f"Am 10.03.26, 09:14 schrieb {US}"),
    "Zoho": above(f"---- On Tue, 10 Mar 2026 09:14:02 +0100 {US} wrote ---"),
    "Roundcube, below": "Le 2026-03-10 09:14, Glacier Post a écrit :\n{marked}\n\n{typed}",
    "K-9": "{typed}\n\nOn 10 March 2026 09:14:02 CET, " + US + " wrote:\n{marked}\n\n-- \npass",
    "FairEmail": above(f"10 Mar 2026 09:14:02 {US}:"),
    "BlackBerry": above("Sent from my BlackBerry 10 smartphone.", "  Original Message  ", "From: Glacier Post", "Sent: Tuesday, March 10, 2026 9:14 AM", "To: Mira"),
    "HEY": above(f"On March 10, 2026, {US} wrote:"),
    "Tuta": above("10 Mar 2026, 09:14 by play@example.org:"),
    "Evolution, below": "On Tue, 2026-03-10 at 09:14 +0100, Glacier Post wrote:\n{marked}\n{typed}",
    "Proton, below": "------- Original Message -------\nOn Tuesday, March 10th, 2026 at 09:14, " + US + " wrote:\n\n{marked}\n\n{typed}",
    "Gnus, below": US + " writes:\n\n{named}\n\n{typed}",
    "Supercite, below": '>>>>> "Glacier" == ' + US + " writes:\n\n{named}\n\n{typed}",
    "Lotus Notes": above(f"From:\t{US}", "To:\tMira/Example@Example", "Date:\t10/03/2026 09:14"),
    "Lotus Notes, no colons": above(US, "10/03/2026 09:14", "", "To", "Mira", "cc", "", "Subject", SUBJECT),
    "GroupWise": above(f">>> {US} 10/03/2026 09:14 >>>"),
    "Windows Mail": above("Sent from Mail for Windows", "From: Glacier Post", "Sent: \u200e10/\u200e03/\u200e2026 09:14", "To: Mira"),
    "AOL": above("In a message dated 3/10/2026 9:14:02 A.M. Eastern Standard Time,", "play@example.org writes:"),
    "Samsung, glued": above("Inviato dal mio Galaxy", f"-------- Messaggio originale --------Da: {US}"),
    "Apple, forwarded": above("Início da mensagem encaminhada:", "", f"De: {US}", f"Assunto: {SUBJECT}"),
    "wrapped twice": above("El martes, 10 de marzo de 2026 a las", "9:14 a. m., Glacier Post <", "play@example.org> escribió:"),
    "name alone": above("Glacier Post napisał(a):"),
    "no year": above("On Tue, Mar 10 at 9:14 AM, Dominant Species wrote:"),
    "no colon": above("Den 10 mars 2026 09:14 skrev Glacier Post"),
    "disclaimer": above(
        "Envoyé de mon iPhone",
        "Take notice that this mail is confidential. Do not",
        "pass it on, or place any reliance on it. Please",
        "follow our policy and help us to save paper.",
        f"Le 10 mars 2026 à 09:14, {US} a écrit :",
    ),
    "signed in place": "-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\n{typed}\n\n{marked}\n-----BEGIN PGP SIGNATURE-----\n\nAAAA\n-----END PGP SIGNATURE-----",
}  # fmt: skip

HTML = {
    "GMX": '{typed}<div name="quote" style="border-left:2px solid #C3D9E5"><div><b>Gesendet:</b> Dienstag, 10. März 2026 um 09:14 Uhr<br><b>Von:</b> ' + US_HTML + '</div><div name="quoted-content">{prompt}</div></div>',
    "Spark": '<div name="messageBodySection">{typed}</div><div name="messageReplySection">On 10 Mar 2026 at 09:14 +0100, ' + US_HTML + ', wrote:<br><blockquote type="cite">{prompt}</blockquote></div>',
    "Superhuman": '{typed}<div>Sent via Superhuman</div><div class="sh-quoted-content"><div class="gmail_quote">On Tue, Mar 10, 2026 at 9:14 AM, ' + US_HTML + ' wrote:<br><blockquote class="gmail_quote">{prompt}</blockquote></div></div>',
    "Gmail, below": '<div class="gmail_quote"><div class="gmail_attr">On Tue, 10 Mar 2026 at 09:14, ' + US_HTML + " wrote:<br></div><blockquote>{prompt}</blockquote>{typed}</div>",
    "Gmail, forwarded": '{typed}<div class="gmail_quote"><div>---------- Forwarded message ---------<br>From: ' + US_HTML + "</div>{prompt}</div>",
    "Zoho": '{typed}<div class="zmail_extra_hr" style="border-top:1px solid #ccc"></div><div class="zmail_extra"><div>---- On Tue, 10 Mar 2026 09:14:02 +0100 <b>' + US_HTML + "</b> wrote ---</div><div>{prompt}</div></div>",
    "163": "{typed}<table><tr><td>发件人<td>" + US_HTML + "<tr><td>日期<td>2026年03月10日 09:14<tr><td>主题<td>" + SUBJECT + "</table>{prompt}",
    "Outlook, right to left": '<div dir="rtl">{typed}</div><div style="border-top:solid #E1E1E1 1pt"><b>من:</b> &rlm;' + US_HTML + "<br><b>تم الإرسال:</b> 10 مارس، 2026 09:14</div>{prompt}",
    "a named div": '{typed}<div class="quoted-text">{prompt}</div>',
    "a named div around an older quotation": '{typed}<div class="yahoo_quoted">{prompt}<blockquote>pass</blockquote>{prompt}</div>',
    "a named heading": '{typed}<div class="quote-header">Earlier</div>{prompt}',
    "a barred div, below": '<div style="border-left: 1px solid #ccc">{prompt}</div>{typed}',
}  # fmt: skip
