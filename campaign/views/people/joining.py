"""Where links lead. Opening one changes nothing until its button is pressed."""

from collections.abc import Callable
from functools import wraps

from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from campaign.engine.refusals import Refusal
from campaign.forms.people import AccountForm, NameForm
from campaign.models import OneTimeLink, User
from campaign.people import accounts, guesses, links, seats
from campaign.views.access import View, seat_of, signed_in

Purpose = OneTimeLink.Purpose


def sign_in_as(request: HttpRequest, user: User) -> None:
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")


def _by_link(view: Callable[[HttpRequest, str], HttpResponse]) -> View:
    @wraps(view)
    def throttled(request: HttpRequest, token: str) -> HttpResponse:
        address = request.META.get("REMOTE_ADDR", "")[:45]
        if guesses.has_tried_too_many(address):
            return render(request, "people/locked_out.html", {"for_links": True}, status=429)
        response = view(request, token)
        if response.status_code == 404:
            guesses.note_a_miss(address)
        return response

    return never_cache(throttled)


@_by_link
def join(request: HttpRequest, token: str) -> HttpResponse:
    invite, user = links.find_invite(token), signed_in(request)
    if invite is None:
        return _dead_link(request)
    if seat_of(user, invite.campaign_id):
        return redirect("table", invite.campaign_id)
    form = NameForm(request.POST or None, initial={"name": user.name if user else ""})
    if form.is_valid():
        try:
            sign_in_as(request, seats.join(invite.campaign, form.cleaned_data["name"], user))
            return redirect("table", invite.campaign_id)
        except Refusal as refusal:
            form.add_error("name", str(refusal))
    return render(request, "people/join.html", {"form": form, "campaign": invite.campaign.name})


@_by_link
def take_seat(request: HttpRequest, token: str) -> HttpResponse:
    link = links.find_link(token, Purpose.SEAT)
    if link is None or link.seat is None:
        return _dead_link(request)
    context = {"campaign": link.seat.campaign.name, "name": link.seat.name, "role": link.seat.role}
    if request.method == "POST":
        try:
            sign_in_as(request, seats.take_seat(link, signed_in(request)))
            return redirect("table", link.seat.campaign_id)
        except Refusal as refusal:
            context["refusal"] = str(refusal)
    return render(request, "people/take_seat.html", context)


@_by_link
def start(request: HttpRequest, token: str) -> HttpResponse:
    link = links.find_link(token, Purpose.OWNER, Purpose.ACCOUNT)
    return _make_account(request, link) if link else _dead_link(request)


@never_cache
def sign_up(request: HttpRequest) -> HttpResponse:
    return _make_account(request, None) if accounts.sign_up_is_open() else redirect("sign_in")


def _make_account(request: HttpRequest, link: OneTimeLink | None) -> HttpResponse:
    """Someone already signed in keeps their account, and so their seats."""
    user = signed_in(request)
    form = AccountForm(request.POST or None, instance=user) if user is None or user.is_guest else None
    if request.method != "POST" or (form and not form.is_valid()):
        for_owner = link is not None and link.purpose == Purpose.OWNER
        return render(request, "people/start.html", {"form": form, "for_owner": for_owner})
    account = form.save(commit=False) if form else user
    assert account is not None
    try:
        accounts.admit_referee(account, link)
    except Refusal:
        return _dead_link(request)
    sign_in_as(request, account)
    return redirect("home")


def _dead_link(request: HttpRequest) -> HttpResponse:
    return render(request, "people/dead_link.html", status=404)
